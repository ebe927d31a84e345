package gather

import (
	"runtime"
	"slices"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/survey"
)

// twins is a folder's file, and the same as nginx would send it.
type twins struct {
	file, twin *survey.Response
	// readAlike says that nginx only leaves out a charset, which the body itself declares.
	readAlike bool
}

// addTwin notes a file to which nginx gives another Content-Type. Most need no second review, which is settled while
// the body is at hand for the first.
func (in *Reader) addTwin(file *survey.Response, stockType string, onlyLacksCharset bool) {
	if stockType == "text/javascript" || stockType == "text/css" {
		return // these take the encoding of the page that loads them
	}
	pair := &twins{file: file, twin: new(*file)}
	pair.twin.Case.Headers = file.Case.Headers.With(model.ContentType, stockType)
	in.underNginx = append(in.underNginx, pair)
	file.Load = func(c model.Case) (model.Case, error) {
		c, err := pair.twin.Load(c)
		if stock := pair.twin.Case; onlyLacksCharset {
			stock.Body, stock.Size = c.Body, c.Size
			encoding, _ := engine.Encoding(stock) // a case that is not valid is reported when it is reviewed
			pair.readAlike = encoding.Name == "UTF-8"
		}
		return c, err
	}
}

// CompareWithNginx remarks on the files of a folder that pass under the built-in table and would fail under nginx's
// own. It is for when the responses are judged, and gives each twin the same author and accepted findings.
func (in *Reader) CompareWithNginx(scope survey.Scope) {
	pairs := slices.DeleteFunc(in.underNginx, func(pair *twins) bool {
		return pair.readAlike || pair.file.Standing() != survey.Judged || len(pair.file.AtLeast(review.Low)) > 0
	})
	in.Each("Comparing", runtime.GOMAXPROCS(0), len(pairs), func(i int) {
		r, twin := pairs[i].file, pairs[i].twin
		twin.Case.Trusted, twin.Case.Untrusted = r.Case.Trusted, r.Case.Untrusted
		twin.Judge()
		scope.Accept(twin)
	})
	var failing []string
	for _, group := range survey.GroupBy(pairs, func(pair *twins) (string, bool) {
		faults := pair.twin.AtLeast(review.Low)
		if len(faults) == 0 {
			return "", false
		}
		return filetype.ExtensionOf(pair.twin.Name) + string(faults[0].Kind), true
	}) {
		first, others := group[0].twin, ""
		if len(group) > 1 {
			others = " and " + phrase.Count(len(group)-1, "other "+filetype.ExtensionOf(first.Name)+" file")
		}
		failing = append(failing, first.Name+others+" ("+string(first.Findings[0].Kind)+")")
	}
	in.remarkOn(failing, "These pass here, but would fail under the table that nginx ships, which lacks many types and sends no charset")
}
