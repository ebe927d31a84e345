package signature

// Excludes reports whether it is certain that no body matches both rows.
func (r *Row) Excludes(other *Row) bool {
	if !r.alignedWith(other) && !other.alignedWith(r) {
		return false
	}
	for i := range min(r.Len(), other.Len()) {
		if !anyByte(func(b byte) bool { return r.accepts(i, b) && other.accepts(i, b) }) {
			return true
		}
	}
	return false
}

// Implies reports whether it is certain that a body which matches the row matches the other too.
func (r *Row) Implies(other *Row) bool {
	if !r.alignedWith(other) || other.Len() > r.Len() {
		return false
	}
	for i := range other.Len() {
		if anyByte(func(b byte) bool { return r.accepts(i, b) && !other.accepts(i, b) }) {
			return false
		}
	}
	return true
}

// alignedWith reports whether, in a body that matches the row, the other row is tried at the same offset.
func (r *Row) alignedWith(other *Row) bool {
	return r.Skip == other.Skip || (r.Skip == nil && !anyByte(func(b byte) bool { return r.accepts(0, b) && other.Skip[b] }))
}

func anyByte(holds func(byte) bool) bool {
	for b := range 256 {
		if holds(byte(b)) {
			return true
		}
	}
	return false
}
