package casefile

// Plan sorts the records of a file by what importing them into a library would do.
type Plan struct {
	// New records are not in the library. Those with no ID need one.
	New []Record
	// Identical records are in the library already.
	Identical []Record
	// Conflicts need the user's choice: keep theirs, take the file's, or keep both.
	Conflicts []Conflict
}

// Conflict is a record in a file that has the ID of a different one in the library.
type Conflict struct{ Existing, Incoming Record }

// PlanImport compares incoming records with a library, and changes neither. A record is matched by its ID. One with
// no ID is matched by its content, so that importing a file twice adds nothing. If two incoming records share an ID,
// the second loses it.
func PlanImport(library, incoming []Record) Plan {
	byID := make(map[string]Record, len(library))
	for _, r := range library {
		byID[r.ID] = r
	}
	var contents map[string]bool // built only if a record has no ID
	inLibrary := func(r Record) bool {
		if contents == nil {
			contents = make(map[string]bool, len(library))
			for _, saved := range library {
				contents[saved.content()] = true
			}
		}
		return contents[r.content()]
	}
	var plan Plan
	taken := make(map[string]bool, len(incoming))
	for _, r := range incoming {
		if taken[r.ID] {
			r.ID = ""
		}
		taken[r.ID] = true
		existing, known := byID[r.ID]
		switch {
		case r.ID == "" && inLibrary(r), r.ID != "" && known && existing.content() == r.content():
			plan.Identical = append(plan.Identical, r)
		case r.ID != "" && known:
			plan.Conflicts = append(plan.Conflicts, Conflict{existing, r})
		default:
			plan.New = append(plan.New, r)
		}
	}
	return plan
}

// content is the record's name, notes, tags and case in a form that can be compared, without its id and history.
func (r Record) content() string {
	bare := Record{Name: r.Name, Notes: r.Notes, Tags: r.Tags, Case: r.Case.WithoutDefaults()}
	bare.Case.ID = ""
	data, _ := bare.MarshalJSON() // strings and numbers cannot fail
	return string(data)
}
