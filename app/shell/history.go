//go:build js && wasm

package shell

import (
	"errors"
	"slices"
	"strings"
	"syscall/js"
	"time"
	"unicode/utf16"

	"github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/internal/pick"
)

// caseFields are the actions of the text fields that are part of the case. All others keep the browser's own undo.
var caseFields = []markup.Action{
	view.SetBody, view.SetType, view.SetMoreHeaders, view.SetPath, view.SetStatus, view.SetRegistryCell, view.TypeByte,
}

// needCase are the actions that pass the case on or build on it, with what to say while the form describes none.
var needCase = map[markup.Action]string{
	view.Share: "No link was copied", view.ShareQuestion: "No link was copied", view.CopyChain: "Nothing was copied",
	view.SaveCase: "Cannot save the case", view.UpdateCase: "Cannot update the case", view.JudgeAgain: "Cannot judge the files",
	view.ApplyFix: "Cannot apply the fix", view.UndoFix: "Cannot undo the fix", view.LoadReached: "Cannot load that body",
	view.ShowNearMiss: "Cannot show that step", view.AddToLesson: "Cannot add the case",
}

func (s *shell) historyActions() actions {
	return actions{
		view.UndoEdit: func(event) { s.undo(true) },
		view.RedoEdit: func(event) { s.undo(false) },
	}
}

// act carries out the action that a view named for an event.
func (s *shell) act(action markup.Action, e event) {
	if failure, guarded := needCase[action]; guarded && s.obstructed(failure) {
		return
	}
	if e.Get("type").String() == "input" && slices.Contains(caseFields, action) && isKeystroke(e) {
		s.state.Typing(e.attribute("id"), time.UnixMilli(int64(e.Get("timeStamp").Float())))
	}
	s.actions[action](e)
}

// obstructed says why, if the case is not what the form shows.
func (s *shell) obstructed(failure string) bool {
	obstacle := s.bench.Obstacle()
	if obstacle != "" {
		s.failed(failure, errors.New(strings.TrimSuffix(obstacle, ".")))
	}
	return obstacle != ""
}

// isKeystroke tells typing from an input event that a paste, a cut, a drop or a suggestion caused.
func isKeystroke(e event) bool {
	switch kind := e.Get("inputType").String(); kind {
	case "insertText":
		return textLength(e.Get("data")) <= 2
	case "insertLineBreak", "insertCompositionText":
		return true
	default:
		return strings.HasPrefix(kind, "deleteContent") || strings.HasPrefix(kind, "deleteWord")
	}
}

// textLength is the length of a JavaScript string, which it does not copy. Anything else has none.
func textLength(text js.Value) int {
	if text.Type() != js.TypeString {
		return 0
	}
	return window.Call("Object", text).Get("length").Int()
}

func (s *shell) listenForUndo() {
	on(window, "keydown", func(e event) {
		if undo, redo := undoKey(e); undo || redo {
			s.undoAt(e, undo)
		}
	})
	// These come from the browser's menus and from gestures.
	on(window, "beforeinput", func(e event) {
		switch kind := e.Get("inputType").String(); {
		case kind != "historyUndo" && kind != "historyRedo":
		case e.Get("target").Equal(document.Get("activeElement")):
			s.undoAt(e, kind == "historyUndo")
		case isCaseField(e.Get("target")):
			e.preventDefault() // the browser has run out of steps in another field, and would go on with this one
		}
	})
}

func undoKey(e event) (undo, redo bool) {
	if !e.Get("ctrlKey").Truthy() && !e.Get("metaKey").Truthy() || e.Get("altKey").Truthy() {
		return false, false
	}
	key, shift := strings.ToLower(e.key()), e.Get("shiftKey").Truthy()
	if len(key) > 1 { // on a keyboard with no Latin letters, the key's place counts
		key = strings.ToLower(strings.TrimPrefix(e.Get("code").String(), "Key"))
	}
	return key == "z" && !shift, key == "z" && shift || key == "y" && e.Get("ctrlKey").Truthy() && !shift
}

func isCaseField(element js.Value) bool {
	return slices.Contains(caseFields, markup.Action(element.Get("dataset").Get("input").String()))
}

// undoAt undoes or redoes, unless the event belongs to a field or a dialog that is no part of the case.
func (s *shell) undoAt(e event, undo bool) {
	field := e.within("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])")
	if field.Truthy() && !isCaseField(field) && s.state.Editing() == nil && s.state.Uploads == nil {
		return
	}
	e.preventDefault()
	s.do(func() { s.undo(undo) })
}

// undo takes back the last change on this page, or else makes it again.
func (s *shell) undo(back bool) {
	switch a := s.state; {
	case a.Library.Editor != nil, len(a.Library.Imports) > 0:
	case a.Editing() != nil:
		pick.If(back, a.Editing().Undo, a.Editing().Redo)()
	case a.Page == state.PageUploads:
		a.Uploads.Travel(back)
	case a.Page != state.PageCases:
		s.travel(pick.If(back, a.Undo, a.Redo))
	case back:
		s.undoDelete()
	}
}

// travel moves through the history, and leaves the caret of the field in use where its text changed.
func (s *shell) travel(move func()) {
	move()
	field := document.Get("activeElement")
	if !field.Truthy() || !isCaseField(field) || field.Get("selectionStart").Type() != js.TypeNumber {
		return
	}
	before := field.Get("value").String()
	s.later(func() {
		if after := field.Get("value").String(); after != before {
			caret := len(utf16.Encode([]rune(after[:state.EndOfChange(before, after)])))
			field.Call("setSelectionRange", caret, caret)
		}
	})
}
