package state

// Dialog names a modal dialog. The empty name stands for none.
type Dialog string

// The playground's dialogs.
const (
	DialogReproduce Dialog = "reproduce"
	DialogInspector Dialog = "inspector"
	DialogRegistry  Dialog = "registry"
)
