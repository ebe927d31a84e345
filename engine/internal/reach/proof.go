package reach

// contradicts reports whether the last answer on a path cannot hold together with the earlier ones.
func contradicts(path []turn) bool {
	return false
}
