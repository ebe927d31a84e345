package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/download"
	"github.com/mimescope/mimescope/internal/gather"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/route"
	"github.com/mimescope/mimescope/internal/textfile"
)

const oneCaseHelp = `FILE is a case as JSON, a file of cases from the playground, or the JSON of route or of review
--with-body; - is standard input. A URL is fetched once, and its last response is taken. For one
that needs a login, pass on the JSON of review --request-header.`

// oneCase is what repro and evidence work on.
type oneCase struct {
	casefile.Record
	// route is set where the case is a route's example.
	route *route.Answer
}

func readOneCase(cmd *cobra.Command, args []string, number int) (oneCase, error) {
	if download.IsAddress(args[0]) {
		return fetchOneCase(cmd, args[0])
	}
	data, err := readInput(cmd, args, func(input io.Reader) ([]byte, error) { return readCaseFile(input, args[0]) })
	if err != nil {
		return oneCase{}, err
	}
	if answers := readAnswers(textfile.Decode(data)); answers != nil {
		return chooseAnswer(cmd, answers, number)
	}
	record, err := oneRecord(cmd, data, args[0], number)
	return oneCase{Record: record}, err
}

func readCaseFile(input io.Reader, name string) ([]byte, error) {
	if err := gather.CheckSize(input); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// One byte more lets casefile.Read tell that the file is past its limit.
	return io.ReadAll(io.LimitReader(input, casefile.MaxSize+1))
}

// oneRecord reads a file of cases, and picks the one that the flag --case numbers.
func oneRecord(cmd *cobra.Command, data []byte, source string, number int) (casefile.Record, error) {
	source = pick.If(source == "-", "standard input", source)
	records, err := casefile.Read(data)
	switch {
	case err != nil:
		return casefile.Record{}, fmt.Errorf("%s: %w", source, err)
	case len(records) == 0:
		return casefile.Record{}, fmt.Errorf("%s holds no case", source)
	case len(records) == 1 && !cmd.Flags().Changed("case"):
		number = 1
	case number < 1 || number > len(records):
		return casefile.Record{}, fmt.Errorf("%s holds %s: choose one with --case, from 1 to %d",
			source, phrase.Count(len(records), "case"), len(records))
	}
	record := records[number-1]
	record.Name = cmp.Or(record.Name, filepath.Base(source))
	return record, nil
}

func fetchOneCase(cmd *cobra.Command, address string) (oneCase, error) {
	responses, err := download.Client{Timeout: 30 * time.Second}.Get(cmd.Context(), address)
	if err != nil {
		return oneCase{}, fmt.Errorf("cannot fetch the address: %w", err)
	}
	last := responses[len(responses)-1]
	if len(responses) > 1 {
		cmd.PrintErrf("It redirects to %s.\n", last.Address)
	}
	for _, caveat := range last.Caveats {
		cmd.PrintErrln(caveat.Text)
	}
	// Cookies are kept by host and not by port, so these would reach every other server on loopback.
	c, scrubbed := last.Case.Scrubbed()
	if len(scrubbed) > 0 {
		cmd.PrintErrf("Left out or shortened, as they may hold credentials: %s.\n", phrase.List(scrubbed, "and"))
	}
	return oneCase{Record: casefile.Record{Name: last.Address, Case: c}}, nil
}

// writtenAnswer is the keys of the JSON that review and route write, as far as they tell which it is.
type writtenAnswer struct {
	Name  string          `json:"name"`
	Safe  json.RawMessage `json:"safe"`
	Kind  string          `json:"kind"`
	Error string          `json:"error"`
	Route json.RawMessage `json:"route"`
	Case  json.RawMessage `json:"case"`
	// Abridged is that of reviewJSON.
	Abridged bool `json:"abridged"`
	whole    json.RawMessage
}

// readAnswers gives nil for anything but that JSON.
func readAnswers(text string) (answers []writtenAnswer) {
	for values := json.NewDecoder(strings.NewReader(text)); values.More(); {
		var a writtenAnswer
		if values.Decode(&a.whole) != nil || json.Unmarshal(a.whole, &a) != nil || a.Safe == nil && (a.Name == "" || a.Kind+a.Error == "") {
			return nil
		}
		answers = append(answers, a)
	}
	return answers
}

// chooseAnswer counts only the answers that have a case.
func chooseAnswer(cmd *cobra.Command, answers []writtenAnswer, number int) (oneCase, error) {
	usable := lists.Filter(answers, func(a writtenAnswer) bool { return a.Case != nil })
	switch first := answers[0]; {
	case usable == nil && first.Route != nil:
		return oneCase{}, errors.New("the route has no example upload, so there is no case to take")
	case usable == nil && first.Error != "":
		return oneCase{}, fmt.Errorf("the review of %s failed: %s", first.Name, first.Error)
	case usable == nil:
		return oneCase{}, errors.New("the review's JSON holds no case: review one response, or give --with-body to keep those that have a fault")
	case len(usable) == 1 && number == 0:
		number = 1
	case number < 1 || number > len(usable):
		return oneCase{}, fmt.Errorf("the JSON holds %s, of which the first is %s: choose one with --case, from 1 to %d",
			phrase.Count(len(usable), "case"), usable[0].Name, len(usable))
	}
	chosen := usable[number-1]
	var c model.Case
	if err := json.Unmarshal(chosen.Case, &c); err != nil {
		return oneCase{}, fmt.Errorf("the JSON's case: %w", err)
	}
	if chosen.Abridged {
		cmd.PrintErrln("The JSON holds only the bytes that decide, so a script or a picture may be cut short. For the whole body, give review --with-body.")
	}
	given := oneCase{Record: casefile.Record{Name: cmp.Or(chosen.Name, "An example upload"), Case: c}}
	if chosen.Route == nil {
		return given, nil
	}
	given.route = new(route.Answer)
	return given, json.Unmarshal(chosen.whole, given.route)
}
