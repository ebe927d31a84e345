package review

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/panel"
)

// checks lists all that a review looks for, in any order.
var checks = []*check{
	&browsersDisagreeCheck,
	&checkDisagreesCheck,
	&encodingConflictCheck,
	&encodingGuessedCheck,
	&encodingSteeredCheck,
	&fallbackPageCheck,
	&headerBlocksCheck,
	&lateEncodingCheck,
	&loadFailsCheck,
	&notShownCheck,
	&policyBlocksCheck,
	&rangeIgnoredCheck,
	&refusedCheck,
	&savedNameCheck,
	&scriptCouldRunCheck,
	&scriptRunsCheck,
	&stillCompressedCheck,
	&unknownEncodingCheck,
	&uploadLoadsAsScriptCheck,
	&usedAsScriptCheck,
	&wrongTypeCheck,
}

// check looks for one kind of finding. It sees only the facts, and nothing of what another check finds.
type check struct {
	KindInfo
	layer layer
	// anyType marks a check whose findings hold whatever the Content-Type is, so that it also runs where that is not known.
	anyType bool
	// yieldsTo lists what makes any of its faults idle.
	yieldsTo []rival
	finders  []finder
}

// finder finds one fault, or gives nil.
type finder func(*facts.Facts) *fault

// layer is the part of a response's way that a check looks at. Among findings of one grade, and among repairs of one
// header, the earlier layer comes first.
type layer int

const (
	ofAddress layer = iota
	ofType
	ofTransfer
	ofPolicy
	ofText
	ofScript
	ofName
	ofServer
	ofComparison
)

// rival tells a fault beside which another is not worth reporting.
type rival func(*fault) bool

// anyOf is a fault of one of the kinds that is at least as bad as the grade.
func anyOf(least Grade, kinds ...Kind) rival {
	return func(f *fault) bool { return f.grade.AtLeast(least) && slices.Contains(kinds, f.of.Kind) }
}

// flaw is a fault in how the response works, in some browser at least.
func flaw(f *fault) bool { return f.of.Question == DoesItWork && f.grade.AtLeast(Low) }

// failure is a flaw that keeps the response from working, so that its headers will change.
func failure(f *fault) bool { return flaw(f) && !f.aside }

// danger is a fault that makes the response unsafe.
func danger(f *fault) bool { return f.of.Question == IsItSafe && f.grade.AtLeast(Low) && !f.aside }

// examined is a response with its faults, the worst first.
type examined struct {
	*facts.Facts
	faults []*fault
}

// examine runs the checks on a case that is known to be valid.
func examine(c model.Case) examined {
	e := examined{Facts: facts.Of(c)}
	var found []*fault
	for _, check := range checks {
		if e.TellsNothing() || panel.LacksType(e.Case) && !check.anyType {
			continue
		}
		for _, find := range check.finders {
			if f := find(e.Facts); f != nil {
				f.of, f.yieldsTo = check, slices.Concat(check.yieldsTo, f.yieldsTo)
				found = append(found, f)
			}
		}
	}
	e.faults = slices.DeleteFunc(slices.Clone(found), func(f *fault) bool { return !stands(f, found) })
	slices.SortStableFunc(e.faults, func(a, b *fault) int { return cmp.Or(b.grade.rank()-a.grade.rank(), a.of.compare(b.of)) })
	return e
}

// stands reports whether a fault yields to none that stands itself.
func stands(f *fault, found []*fault) bool {
	others := slices.DeleteFunc(slices.Clone(found), func(other *fault) bool { return other == f })
	return !slices.ContainsFunc(others, func(other *fault) bool {
		return slices.ContainsFunc(f.yieldsTo, func(is rival) bool { return is(other) }) && stands(other, others)
	})
}

func (c *check) compare(other *check) int {
	return cmp.Or(cmp.Compare(c.layer, other.layer), cmp.Compare(c.Kind, other.Kind))
}

// first is the worst fault for which a test holds, or nil.
func (e examined) first(holds func(*fault) bool) *fault {
	return lists.First(e.faults, holds)
}

func (e examined) has(holds func(*fault) bool) bool { return e.first(holds) != nil }
