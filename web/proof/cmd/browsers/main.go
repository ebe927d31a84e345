// Command browsers loads cases in real browsers, records what they did, and lists where the profiles disagree.
// It exits with 1 after a disagreement or a case with no outcome, and with 2 when it cannot run.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/web/proof"
	"github.com/mimescope/mimescope/web/proof/casegen"
)

type options struct {
	browsers, contexts, cases, compare, out      string
	seed                                         uint64
	count, list                                  int
	replay, once, verbose, hunt, encoding, names bool
}

var errDisagreement = errors.New("not every case agrees")

func main() {
	var o options
	flag.StringVar(&o.browsers, "browser", "chromium,firefox,webkit", "the browsers to run, one after the other")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed of the generated cases")
	flag.IntVar(&o.count, "n", 3000, "how many cases to generate")
	flag.StringVar(&o.contexts, "context", "", "keep only cases of these contexts, such as image,media")
	flag.StringVar(&o.cases, "cases", "", "observe the cases of this JSON Lines `file` and generate none")
	flag.BoolVar(&o.replay, "replay", false, "with -cases: compare with what the file records, not with the profile")
	flag.StringVar(&o.compare, "compare", "", "compare this recorded `file` with the profiles, and run no browser")
	flag.StringVar(&o.out, "out", "bin/observed", "the `folder` for the records")
	flag.IntVar(&o.list, "list", 60, "how many disagreements to list")
	flag.BoolVar(&o.encoding, "encoding", false, "generate documents that declare encodings, and compare document.characterSet too")
	flag.BoolVar(&o.names, "names", false, "generate downloads, and compare the names under which Chromium and Firefox save them")
	flag.BoolVar(&o.hunt, "claims", false, "load -n bodies with script under headers that are called safe, and list any that runs")
	flag.BoolVar(&o.once, "once", false, "do not load a case again when it disagrees")
	flag.BoolVar(&o.verbose, "v", false, "list every case with what was observed")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := o.run(ctx)
	stop()
	if errors.Is(err, errDisagreement) {
		os.Exit(1)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "browsers:", err)
		os.Exit(2)
	}
}

func (o options) run(ctx context.Context) error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q: name a file with -cases or -compare", flag.Arg(0))
	case o.replay && o.cases == "":
		return errors.New("-replay needs -cases")
	case o.hunt && (o.replay || o.encoding):
		return errors.New("-claims goes with neither -replay nor -encoding")
	case o.compare != "":
		records, err := o.read(o.compare)
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(records, func(r proof.Record) bool { return r.Browser == "" || r.Seen.Outcome == "" }); at >= 0 {
			return fmt.Errorf("%s: case %q records no observation: use -cases to make one", o.compare, records[at].Case.ID)
		}
		return o.report(engine.SniffWithEncoding, proof.Run{Records: records})
	}
	given, err := o.load()
	if err != nil {
		return err
	}
	var verdict error
	for name := range strings.SplitSeq(o.browsers, ",") {
		if o.names && name == string(model.WebKit) {
			fmt.Println("== webkit is left out: the program around it names a download.")
			continue
		}
		if err := o.observe(ctx, model.ProfileID(name), given); errors.Is(err, errDisagreement) {
			verdict = err
		} else if err != nil {
			return err
		}
	}
	return verdict
}

func (o options) load() ([]proof.Record, error) {
	if o.cases != "" {
		return o.read(o.cases)
	}
	if o.hunt {
		return o.claims()
	}
	records := make([]proof.Record, max(o.count, 0))
	for i := range records {
		switch {
		case o.encoding:
			records[i].Case = casegen.GenerateEncoding(o.seed, i)
		case o.names:
			records[i].Case = casegen.GenerateDownload(o.seed, i, isSaved)
		default:
			records[i].Case, records[i].Delivery = casegen.Generate(o.seed, i)
		}
	}
	return o.filter(records)
}

// isSaved reports whether both browsers are predicted to download a case, and to choose its name without the user or chance.
func isSaved(c model.Case) bool {
	return !slices.ContainsFunc([]model.ProfileID{model.Chromium, model.Firefox}, func(browser model.ProfileID) bool {
		c.Profile = browser
		result, _ := engine.SniffWithEncoding(c)
		return result.SavedAs == ""
	})
}

func (o options) read(name string) ([]proof.Record, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var lines io.Reader = bytes.NewReader(data)
	if unpacked, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		lines = unpacked
	}
	records, err := proof.ReadRecords(lines)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return o.filter(records)
}

func (o options) filter(records []proof.Record) ([]proof.Record, error) {
	records = slices.DeleteFunc(records, func(r proof.Record) bool {
		return o.contexts != "" && !slices.Contains(strings.Split(o.contexts, ","), string(r.Case.WithDefaults().Context))
	})
	if len(records) == 0 {
		return nil, errors.New("there are no cases")
	}
	return records, nil
}

func (o options) observe(ctx context.Context, name model.ProfileID, given []proof.Record) error {
	predict := proof.Predictor(engine.SniffWithEncoding)
	if o.replay {
		predict = proof.Recorded(given)
	}
	start := time.Now()
	observer := proof.Observer{Browser: name, Names: o.names, Progress: func(done, total int) {
		if done%500 == 0 || done == total {
			fmt.Fprintf(os.Stderr, "%s: %d of %d loads after %s\n", name, done, total, time.Since(start).Round(time.Second))
		}
	}}
	run, err := observer.Observe(ctx, given, func(r proof.Record) bool {
		// Script that ran once has run, so no second load may overturn a claim's first.
		return !o.once && !o.hunt && (predict.Doubts(r) || o.encoding && proof.DoubtsEncoding(r))
	})
	if err != nil {
		return err
	}
	if err := o.save(name, run.Records); err != nil {
		return err
	}
	return o.report(predict, run)
}

func (o options) save(name model.ProfileID, records []proof.Record) error {
	source := fmt.Sprintf("seed-%d", o.seed)
	switch {
	case o.hunt:
		source = "claims-" + source
	case o.encoding:
		source = "encoding-" + source
	case o.names:
		source = "names-" + source
	}
	if o.cases != "" {
		source, _, _ = strings.Cut(filepath.Base(o.cases), ".")
	}
	file := filepath.Join(o.out, fmt.Sprintf("%s-%s.jsonl", name, source))
	var lines bytes.Buffer
	if err := errors.Join(proof.WriteRecords(&lines, records), os.MkdirAll(o.out, 0o755)); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Recording in", file)
	return os.WriteFile(file, lines.Bytes(), 0o644)
}

func (o options) report(predict proof.Predictor, run proof.Run) error {
	if len(run.Records) > 0 {
		fmt.Printf("== %s %s\n", run.Records[0].Browser, run.Records[0].Version)
	}
	if o.verbose {
		for _, record := range run.Records {
			fmt.Println(record)
		}
	}
	for _, err := range run.Unobserved {
		fmt.Println("[unobserved]", err)
	}
	if o.hunt {
		return o.reportClaims(run)
	}
	total := predict.Report(os.Stdout, run.Records, max(o.list, 0))
	fmt.Printf("Cases with no outcome: %d.\n", len(run.Unobserved))
	if o.encoding && proof.ReportEncodings(os.Stdout, run.Records, o.list) > 0 {
		return errDisagreement
	}
	if total.Misses[proof.NoMiss] < total.Cases || len(run.Unobserved) > 0 {
		return errDisagreement
	}
	return nil
}
