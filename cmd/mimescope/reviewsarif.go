package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/markdown"
	"github.com/mimescope/mimescope/internal/survey"
)

// The parts of SARIF 2.1.0 that a review fills in. They include all that GitHub's code scanning requires:
// https://docs.github.com/en/code-security/reference/code-scanning/sarif-files/sarif-support
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
		// seen counts the results with each fingerprint.
		seen map[string]int
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               review.Kind  `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
		FullDescription  sarifMessage `json:"fullDescription"`
		Help             sarifMessage `json:"help"`
		Properties       struct {
			Tags             []string `json:"tags,omitempty"`
			SecuritySeverity string   `json:"security-severity,omitempty"`
		} `json:"properties,omitzero"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   sarifLevel   `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifResult struct {
		RuleID              review.Kind       `json:"ruleId"`
		RuleIndex           int               `json:"ruleIndex"`
		Level               sarifLevel        `json:"level"`
		Message             sarifMessage      `json:"message"`
		Locations           []sarifLocation   `json:"locations"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		PhysicalLocation struct {
			ArtifactLocation struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifLevel string
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

const (
	sarifError   sarifLevel = "error"
	sarifWarning sarifLevel = "warning"
	sarifNote    sarifLevel = "note"
)

var sarifLevels = map[review.Grade]sarifLevel{review.High: sarifError, review.Medium: sarifWarning, review.Low: sarifWarning, review.Note: sarifNote}

// expectationUnmet is the rule for a case whose "expect" fails.
const expectationUnmet review.Kind = "expectation-unmet"

// sarifBrackets keeps a user's text from becoming a link, which SARIF finds even in plain text.
var sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

func sarifText(text string) sarifMessage {
	return sarifMessage{sarifBrackets.Replace(markdown.Printable(strings.TrimSpace(text)))}
}

// securityScores are in GitHub's bands of the same names. They go by rule, while a result's level follows its own grade.
var securityScores = map[review.Grade]string{review.High: "7.5", review.Medium: "5.0", review.Low: "3.0", review.Note: "1.0"}

func newSARIFRule(info review.KindInfo) sarifRule {
	rule := sarifRule{
		ID: info.Kind, ShortDescription: sarifMessage{info.Description}, FullDescription: sarifText(info.Description + " " + info.Details),
		Help: sarifText(info.Help + " To accept such a finding, add a line with " + string(info.Kind) + " and its path to .mimescope-ignore."),
	}
	if info.Question == review.IsItSafe {
		rule.Properties.Tags, rule.Properties.SecuritySeverity = []string{"security"}, securityScores[info.Worst]
	}
	return rule
}

func (o reviewOutput) writeSARIF(w io.Writer, all []*survey.Response, remarks []string) error {
	run := sarifRun{Results: []sarifResult{}, seen: map[string]int{}}
	run.Tool.Driver = sarifDriver{Name: "mimescope", Version: version()}
	unmet := review.KindInfo{Kind: expectationUnmet, Description: "A saved case has another result than it expects.", Help: "Mend the response, or update the case."}
	run.Tool.Driver.Rules = lists.Map(append(review.Kinds(), unmet), newSARIFRule)
	invocation := sarifInvocation{ExecutionSuccessful: tallyOf(all).Unreadable == 0}
	notify := func(level sarifLevel, text string) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{level, sarifText(text)})
	}
	for _, remark := range slices.Concat(remarks, redirects(all)) {
		notify(sarifNote, remark)
	}
	for _, aside := range o.asides(all) {
		notify(sarifNote, aside.sentence+" "+strings.Join(aside.names, "; "))
	}
	for _, r := range all {
		if r.Diagnosis != nil {
			causes := listed(r.Diagnosis)
			notify(sarifWarning, r.Name+": "+causes.sentence+" "+strings.Join(causes.names, " "))
		}
		if r.Standing() == survey.Unreadable {
			notify(sarifError, r.Name+": "+r.Err.Error())
		} else if err := run.addResults(r, r.AtLeast(o.mildest)); err != nil {
			return err
		}
	}
	run.Invocations = []sarifInvocation{invocation}
	encoder := jsonEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func (run *sarifRun) addResults(r *survey.Response, findings []review.Finding) error {
	if r.Unmet != nil {
		run.add(r, expectationUnmet, sarifError, notAsExpected(*r.Unmet)+".")
	}
	if len(findings) == 0 {
		return nil
	}
	c, err := r.Whole()
	if err != nil {
		return err
	}
	remedy, err := review.Fixes(c)
	advice := remedy.Advice
	if len(remedy.Fixes) > 0 {
		advice = "Fix: " + remedy.Fixes[0].Label + "."
	}
	for _, f := range findings {
		run.add(r, f.Kind, sarifLevels[f.Grade], f.Title+". "+strings.TrimSpace(f.Detail+" "+unknowns(r))+" "+advice)
	}
	return err
}

func (run *sarifRun) add(r *survey.Response, kind review.Kind, level sarifLevel, text string) {
	var location sarifLocation
	uri, identity := placeOf(r)
	// A finding is about the headers that go with the whole file, so it stands at the file's start.
	location.PhysicalLocation.ArtifactLocation.URI, location.PhysicalLocation.Region = uri, sarifRegion{1, 1, 1, 1}
	sum := sha256.Sum256([]byte(string(kind) + "\n" + identity))
	fingerprint := hex.EncodeToString(sum[:16])
	// Addresses can differ only in what is scrubbed from them, such as a query.
	if run.seen[fingerprint]++; run.seen[fingerprint] > 1 {
		fingerprint += ":" + strconv.Itoa(run.seen[fingerprint])
	}
	run.Results = append(run.Results, sarifResult{
		RuleID: kind, RuleIndex: slices.IndexFunc(run.Tool.Driver.Rules, func(rule sarifRule) bool { return rule.ID == kind }),
		Level: level, Message: sarifText(r.Name + ": " + text), Locations: []sarifLocation{location},
		// GitHub reads only the second.
		PartialFingerprints: map[string]string{"kindAndPath/v1": fingerprint, "primaryLocationLineHash": fingerprint},
	})
}

// placeOf gives a response's URI, and an identity that stays the same wherever the folder is and whichever port the
// server takes. GitHub refuses a log with a URI of any scheme but file, so an address is written as a relative path.
func placeOf(r *survey.Response) (uri, identity string) {
	if address, err := url.Parse(r.Address); err == nil && address.Hostname() != "" {
		return (&url.URL{Path: address.Hostname() + address.Path}).String(), address.Hostname() + r.OwnPath()
	}
	if identity = r.Name; r.Load != nil {
		identity = r.OwnPath()
	}
	file := cmp.Or(r.File, "standard-input")
	if here, err := os.Getwd(); err == nil {
		if inner, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(inner) {
			file = inner
		}
	}
	place := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		place.Scheme, place.Path = "file", "/"+strings.TrimPrefix(place.Path, "/")
	}
	return place.String(), identity
}
