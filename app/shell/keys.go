//go:build js && wasm

package shell

import (
	"slices"
	"unicode/utf8"
)

var menuKeys = []string{"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown"}

// openMenuOnKey opens a closed menu on a key that would pick another of its choices at once, as macOS does.
func openMenuOnKey(e event) {
	isLetter := utf8.RuneCountInString(e.key()) == 1 && e.key() != " "
	if e.modified() || !isLetter && !slices.Contains(menuKeys, e.key()) {
		return
	}
	e.preventDefault()
	// Some browsers lack showPicker, and all refuse it in another site's frame. Space opens the menu there.
	defer func() { _ = recover() }()
	e.element.Call("showPicker")
}
