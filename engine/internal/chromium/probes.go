package chromium

import (
	"bytes"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

func sample(name, essence, start string) rules.Sample {
	return rules.Sample{Name: name, Type: essence, Body: []byte(start + signature.Marker)}
}

func feedProbe() *rules.Question {
	return &rules.Question{
		Decl: &trace.Decl{
			ID: "feed", Question: "Is the first element that of a feed?", Section: snifferSource,
			Departure: "The standard trusts every XML type.",
		},
		Hits: []rules.Sample{sample("an Atom feed", "application/atom+xml", "<feed>"), sample("an RSS feed", "application/rss+xml", "<rss>")},
		Ask:  findFeed,
	}
}

func findFeed(window []byte, step *record.Step) rules.Hit {
	const mostTags = 5
	step.Explain("Chromium looks for the first tag in 300 bytes, passing over at most four XML declarations or doctypes.")
	at := 0
	for range mostTags {
		distance := bytes.IndexByte(window[at:], '<')
		if distance < 0 {
			break
		}
		at += distance
		switch {
		case ascii.HoldsAnyCase(window, at, "<?xml"), ascii.HoldsAnyCase(window, at, "<!doctype"):
			at++
			continue
		case ascii.HoldsAnyCase(window, at, "<feed"):
			step.Mark(0, at, trace.Skipped).Mark(at, at+len("<feed"), trace.Matched)
			return rules.Hit{Type: "application/atom+xml", Because: "the body's first tag is `<feed`"}
		case ascii.HoldsAnyCase(window, at, "<rss"):
			step.Mark(0, at, trace.Skipped).Mark(at, at+len("<rss"), trace.Matched)
			return rules.Hit{Type: "application/rss+xml", Because: "the body's first tag is `<rss`"}
		}
		step.Mark(0, at, trace.Skipped).Mark(at, at+1, trace.Failed).Explain("That tag is neither `<feed` nor `<rss`.")
		return rules.Hit{}
	}
	step.Mark(0, len(window), trace.Read).Explain("It finds none.")
	return rules.Hit{}
}

// officeLength is how much of a body it takes to tell that it is no Office file.
const officeLength = 8

func officeLengthProbe() *rules.Question {
	return &rules.Question{
		Decl: &trace.Decl{ID: "office-label.length", Question: "Is the body long enough to tell?", Section: snifferSource, Unobserved: true},
		Hits: []rules.Sample{sample("eight bytes or more", octetStream, "")},
		Ask: func(window []byte, step *record.Step) rules.Hit {
			step.Mark(0, min(len(window), officeLength), trace.Read).Explain("That takes 8 bytes.")
			if len(window) < officeLength {
				return rules.Hit{}
			}
			return rules.Hit{Type: octetStream, Because: "the body is no Office file"}
		},
	}
}

var emptyProbe = rules.IsEmpty(&trace.Decl{ID: "outcome.error-page", Question: "Is the error response empty?", Section: source("content/browser/renderer_host/http_error_navigation_throttle.cc")})
