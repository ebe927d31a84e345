package state

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/paste/doubt"
)

// doubtIn is the doubt that an error of reading carries, or nil.
func doubtIn(err error) *doubt.Doubt {
	if fault, ok := errors.AsType[*paste.Error](err); ok {
		return fault.Doubt
	}
	return nil
}

// recallDoubt works out again, after a reload, what the text or the file looks like.
func (in *BodyInput) recallDoubt(c model.Case) {
	switch {
	case in.Fault != "":
		_, err := paste.Read(cmp.Or(in.Long, in.Text), cmp.Or(in.Chosen, in.Written))
		in.Doubt = doubtIn(err)
	case in.File.Name != "":
		if in.Doubt = paste.DoubtAbout(c.Body); !c.Truncated() {
			in.File.Content, in.File.Size = bytes.NewReader(c.Body), c.TrueSize()
			_, in.File.Resembles = paste.Identify(c.Body)
		}
	}
}
