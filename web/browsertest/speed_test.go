package browsertest

import (
	_ "embed"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// The benchmarks time the page from inside, and report their own figures; run each once, with -benchtime 1x.

//go:embed testdata/stopwatch.js
var stopwatch string

const mebibyte = 1 << 20

// timedPlayground opens a body of 1,445 bytes of text, which takes the longest path through the rules.
func timedPlayground(b *testing.B) *tab {
	p := sharedBrowser(b).newTab(b, serve(b, site(b)))
	p.beforeEachPage(stopwatch)
	p.open("#text=" + strings.Repeat("plain%20words%20here%0A", 85))
	b.ReportMetric(0, "ns/op")
	return p
}

func percentile(times []float64, share float64) float64 {
	return slices.Sorted(slices.Values(times))[int(share*float64(len(times)-1))]
}

func BenchmarkPageStep(b *testing.B) {
	times := eval[[]float64](timedPlayground(b), "stopwatch.steps(300)")
	b.ReportMetric(percentile(times, 0.5), "median-ms")
	b.ReportMetric(percentile(times, 0.95), "p95-ms")
	b.ReportMetric(1000.0/60, "frame-ms")
}

func BenchmarkPageKeystroke(b *testing.B) {
	for _, field := range []string{"body-input", "content-type"} {
		b.Run(field, func(b *testing.B) {
			times := eval[[]float64](timedPlayground(b), "stopwatch.keystrokes("+quote(field)+", 200)")
			b.ReportMetric(percentile(times, 0.5), "median-ms")
			b.ReportMetric(percentile(times, 0.95), "p95-ms")
			b.ReportMetric(50, "limit-ms")
		})
	}
}

// timeFile gives the page a file, and returns the milliseconds until a condition holds.
func timeFile(p *tab, path, done string) float64 {
	eval[bool](p, "stopwatch.arm(() => "+done+"), true")
	p.run(chromedp.SetUploadFiles(chromedp.CSS(hook("file-input")), []string{path}))
	return eval[float64](p, "stopwatch.armed")
}

func BenchmarkPageDrop(b *testing.B) {
	for _, size := range []int64{mebibyte, 4 << 30} {
		b.Run(fmt.Sprint(size/mebibyte, "MiB"), func(b *testing.B) {
			p, path := timedPlayground(b), writeFile(b, "file.pdf", []byte("%PDF-1.7\n"))
			if err := os.Truncate(path, size); err != nil {
				b.Fatal(err)
			}
			var times []float64
			for range 7 {
				p.fill(hook("body-input"), "text")
				p.answered()
				times = append(times, timeFile(p, path, element(hook("verdict-type"))+`.textContent === "application/pdf"`))
			}
			b.ReportMetric(percentile(times, 0.5), "median-ms")
			b.ReportMetric(eval[float64](p, "stopwatch.wasmBytes()")/mebibyte, "wasm-MiB")
		})
	}
}

func BenchmarkPageHAR(b *testing.B) {
	for _, entries := range []int{500, 5000, 50000} {
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			p := timedPlayground(b)
			b.ReportMetric(timeFile(p, harFile(b, entries), element(hook("survey-summary"))+`?.ariaBusy === "false"`), "ms")
			b.ReportMetric(eval[float64](p, "stopwatch.longestTask"), "longest-task-ms")
			b.ReportMetric(eval[float64](p, "stopwatch.wasmBytes()")/mebibyte, "wasm-MiB")
		})
	}
}

func BenchmarkPageEditsAndSteps(b *testing.B) {
	p := timedPlayground(b)
	report := func(rounds int, when string) {
		for range rounds {
			eval[bool](p, "stopwatch.work(500)")
		}
		p.answered()
		call(p, heapprofiler.CollectGarbage, cdp.Empty{})
		counters := call(p, memory.GetDOMCounters, cdp.Empty{})
		b.ReportMetric(float64(counters.JsEventListeners), "listeners-"+when)
		b.ReportMetric(float64(counters.Nodes), "nodes-"+when)
		b.ReportMetric(call(p, runtime.GetHeapUsage, cdp.Empty{}).UsedSize/mebibyte, "js-MiB-"+when)
		b.ReportMetric(eval[float64](p, "stopwatch.wasmBytes()")/mebibyte, "wasm-MiB-"+when)
	}
	report(2, "before")
	report(10, "after")
}
