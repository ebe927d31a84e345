package ie

import (
	"cmp"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/iecache"
	"github.com/mimescope/mimescope/internal/phrase"
)

var (
	rulingNoHandler = trace.Ruling{ID: "IE-7", Text: "The article does not cover a type with no MIME handler. " +
		"We treat such a file like an attachment: the user is asked, and the extension's program gets it."}
	rulingFeature = trace.Ruling{ID: "IE-8", Text: "The article does not say what FEATURE_MIME_HANDLING changes. With it off, we open files as " +
		"before SP2, when no mismatch prompts and every rejection counts alike. We name the file the same way in both."}
	rulingCures = trace.Ruling{ID: "IE-9", Text: "The article offers PreferExecuteOnMismatch and secure handlers as ways for a file to reach " +
		"the extension's program in spite of a mismatch. It does not say that they spare the prompt, so we keep that."}
)

// opening is the stage that tells what happens to a file that the browser hands to another program.
func opening() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:  boxDownload,
		Step: article.step("open", "", openingPart, "Which programs could open the file?"),
		Only: isHandedOver,
		Do:   describePrograms,
		Then: rules.Action{Enter: rules.NewFlow(append(choiceOfProgram(), handlersAnswer()...)...)},
	})
}

// isHandedOver reports whether the file is a download, or is shown by a program that the registry names.
func isHandedOver(s *rules.State) bool {
	switch s.HeldOutcome {
	case model.OutcomeDownload:
		return true
	case model.OutcomePDF, model.OutcomeMedia:
		return programOf(byType(s, s.Type)) != ""
	default:
		return false
	}
}

func describePrograms(s *rules.State) {
	if !s.Tracing() {
		return
	}
	ofType, ofExtension := byType(s, s.Type), byExtension(s, s.Cached.Extension)
	s.Step.Explain("The registry can name one program for a file's type, its MIME handler, and one for its extension. " +
		"It knows each by a name, the ProgID, and by a class, the CLSID.")
	if !s.Flags[flagAttachment] {
		s.Step.Set("MIME handler", programValue(ofType)).Explain("For " + phrase.Code(s.Type) + " it has " + programWords(ofType) + ".")
	}
	s.Step.Set("extension's program", programValue(ofExtension)).
		Explain("For " + nameCode(s.Cached.Stem, s.Cached.Extension) + " it has " + programWords(ofExtension) + ".")
	first, second := programOf(ofType), programOf(ofExtension)
	switch {
	case s.Flags[flagAttachment] || first == "" || ascii.EqualFold(first, second):
		s.Step.Answered(trace.Info, programValue(ofExtension))
	case second == "":
		s.Step.Answered(trace.Info, first)
	default:
		s.Step.Answered(trace.Info, "two")
	}
}

func programValue(a model.IEAssociation) string { return cmp.Or(programOf(a), "none") }

func programWords(a model.IEAssociation) string {
	switch {
	case programOf(a) == "":
		return "no program"
	case a.ProgID == "" || a.CLSID == "":
		return phrase.Code(programOf(a))
	}
	return phrase.Code(a.ProgID) + ", of class " + phrase.Code(a.CLSID)
}

// endWith notes how opening ends, and in which program.
func endWith(s *rules.State, end iecache.Opening, by model.IEAssociation) {
	s.Cached.Opening, s.Cached.Program = end, programOf(by)
	s.Step.Set("opening", string(end))
}

// handToExtension ends with the program for the cached file's extension, and returns true.
func handToExtension(s *rules.State, why string) bool {
	s.Step.Explain(why)
	entry := byExtension(s, s.Cached.Extension)
	if programOf(entry) == "" {
		endWith(s, iecache.OpeningNoProgram, entry)
		s.Step.Explain("The registry has no program for the extension.")
		return true
	}
	if endWith(s, iecache.OpeningByExtension, entry); s.Tracing() {
		s.Step.Explain("That program is " + phrase.Code(programOf(entry)) + ".")
	}
	return true
}

var ends = rules.Action{Leave: true}

// choiceOfProgram is the rules that end with the extension's program, or else start the MIME handler.
func choiceOfProgram() []*rules.Rule {
	return []*rules.Rule{
		{
			Box:  "Any MIME handler?",
			Step: article.step("open.attachment", "", openingPart, "Is the MIME handler passed over?"),
			Only: flagged(flagAttachment),
			If: func(s *rules.State) bool {
				s.Cached.Asks = true
				return handToExtension(s, "An attachment always brings up the download prompt. If the user chooses to open it, the extension's program gets it.")
			},
			Then: ends,
		},
		{
			Step: article.step("open.mime-handler", "", openingPart, "Does the type have a MIME handler?"),
			If: func(s *rules.State) bool {
				if programOf(byType(s, s.Type)) != "" {
					return true
				}
				s.Cached.Asks = true
				s.Step.Rule(rulingNoHandler)
				return !handToExtension(s, "It has none, so the user is asked, and then the extension's program gets the file.")
			},
			Then: rules.Action{Explain: "The MIME handler is the first choice, and not the extension's program."},
			Else: ends,
		},
		{
			Box:  "XP SP2's checks?",
			Step: article.step("open.sp2", "", controlPart, "Are the checks of Windows XP SP2 in force?"),
			If: func(s *rules.State) bool {
				switch settings := s.Case.IE.Effective(); {
				case settings.BeforeSP2:
					s.Step.Rule(rulingFeature).Explain("This case is set before Service Pack 2, when nothing compared the two programs.")
				case settings.MIMEHandlingOff:
					s.Step.Rule(rulingFeature).Explain("FEATURE_MIME_HANDLING is off, as a program that hosts the browser control may choose.")
				default:
					s.Flags[flagSP2] = true
				}
				return s.Flags[flagSP2]
			},
			Then: rules.Action{Explain: "This case is set under Service Pack 2 or later, with FEATURE_MIME_HANDLING on."},
		},
		{
			Box:  "Do the programs match?",
			Step: article.step("open.match", "", openingPart, "Do the type and the extension have the same program?"),
			Only: flagged(flagSP2),
			If: func(s *rules.State) bool {
				ofType, ofExtension := byType(s, s.Type), byExtension(s, s.Cached.Extension)
				switch {
				case ofType.ProgID != "" && ascii.EqualFold(ofType.ProgID, ofExtension.ProgID):
					s.Step.Explain("The ProgIDs match, so no prompt is needed.")
				case ofType.CLSID != "" && ascii.EqualFold(ofType.CLSID, ofExtension.CLSID):
					s.Step.Explain("The ProgIDs do not match, but the CLSIDs do, and either is enough. No prompt is needed.")
				default:
					s.Cached.Asks = true
				}
				s.Flags[flagMatch] = !s.Cached.Asks
				return s.Flags[flagMatch]
			},
			Else: rules.Action{Explain: "Neither the ProgIDs nor the CLSIDs match. The file may be in disguise, so the user is asked before it is opened."},
		},
		{
			Step: article.step("open.prefer-execute", "", handlerPart, "Does the handler have PreferExecuteOnMismatch set?"),
			Only: func(s *rules.State) bool { return s.Flags[flagSP2] && !s.Flags[flagMatch] },
			If: func(s *rules.State) bool {
				if !mimeHandler(s).PreferExecuteOnMismatch {
					return false
				}
				s.Step.Rule(rulingCures)
				return handToExtension(s, "With that flag, the MIME handler is skipped on a mismatch, and only the extension's program is used.")
			},
			Then: ends,
			Else: rules.Action{Explain: "Without that flag, the MIME handler is started, and not the extension's program."},
		},
	}
}

// handlersAnswer is the rules for what follows once the MIME handler has the file.
func handlersAnswer() []*rules.Rule {
	return []*rules.Rule{
		{
			Box:  "The handler's answer",
			Step: article.step("open.loads", "", openingPart, "Does the MIME handler load the file?"),
			If: func(s *rules.State) bool {
				answer := mimeHandler(s).Answer
				loads := answer == "" || answer == model.IELoads
				if loads {
					endWith(s, iecache.OpeningByType, byType(s, s.Type))
				}
				return loads
			},
			Then: rules.Action{Explain: "It does, unless this case's settings say otherwise: mimescope runs no handler.", Leave: true},
			Else: rules.Action{Explain: "This case's settings have the handler reject the file."},
		},
		{
			Box:  "After a rejection",
			Step: article.step("open.before-sp2", "", openingPart, "Does the extension's program get it anyway?"),
			Only: unflagged(flagSP2),
			If: func(s *rules.State) bool {
				return handToExtension(s, "Without the checks of SP2, a rejected file always goes on to the extension's program, whichever that is.")
			},
			Then: ends,
		},
		{
			Step: article.step("open.cannot-load", "", openingPart, "Is the handler's error INET_E_CANNOT_LOAD_DATA?"),
			If: func(s *rules.State) bool {
				corrupt := mimeHandler(s).Answer == model.IECannotLoadData
				if corrupt {
					endWith(s, iecache.OpeningStopped, byType(s, s.Type))
				}
				return corrupt
			},
			Then: rules.Action{Explain: "That error calls the file corrupt, so no other program gets it, even if the two programs match.", Leave: true},
			Else: rules.Action{Explain: "That error would have kept the file from every other program."},
		},
		{
			Step: article.step("open.fall-back", "", handlerPart, "May the extension's program try instead?"),
			If: func(s *rules.State) bool {
				switch {
				case s.Flags[flagMatch]:
					return handToExtension(s, "The two programs match, so the extension's program gets the rejected file.")
				case mimeHandler(s).Secure:
					s.Step.Rule(rulingCures)
					return handToExtension(s, "The programs do not match, but the handler is listed under Secure Mime Handlers, "+
						"so it may pass the file on to the extension's program.")
				}
				endWith(s, iecache.OpeningError, byType(s, s.Type))
				return false
			},
			Else: rules.Action{Explain: "The programs do not match, and the handler is not listed under Secure Mime Handlers. An error dialog is shown, and nothing opens the file."},
		},
	}
}
