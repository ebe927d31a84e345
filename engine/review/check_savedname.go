package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/savedname"
)

// SavedName is a kind of finding, which Kinds describes.
const SavedName Kind = "saved-name"

var savedNameCheck = check{
	KindInfo: KindInfo{
		Kind: SavedName, Question: IsItSafe, Worst: Medium,
		Description: "A download that passes for something else is saved as a page or a program.",
		Details:     "Low if it only gets another extension than the one meant. A note for a page or program under its own name, if a user wrote it or it is sent as a picture or the like.",
		Help:        "Send one file name in Content-Disposition, and the Content-Type that belongs to its extension.",
	},
	layer:   ofName,
	finders: []finder{misleadingName},
}

const (
	pageExtensions       = ".html .htm .shtml .xhtml .xht .svg .svgz .mht .mhtml"
	executableExtensions = ".exe .com .scr .pif .msi .bat .cmd .ps1 .vbs .js .jse .wsf .hta .lnk .jar .sh .command .desktop .appimage .apk"
)

// opensAs says what a file with the extension becomes when it is opened, or "" if that runs nothing.
func opensAs(extension string) string {
	switch {
	case extension == "":
	case ascii.HasWord(pageExtensions, extension):
		return "a page"
	case ascii.HasWord(executableExtensions, extension):
		return "a program"
	}
	return ""
}

// meantName is the name that a person or a simple check sees: the plain filename, or else the last part of the path. It is ""
// where that has no extension which names a format.
func meantName(f *facts.Facts) string {
	d := facts.DispositionOf(f.Case.Headers)
	name := cmp.Or(d.PlainName, d.FileName, path.Base(f.Path()))
	if extension := filetype.ExtensionOf(name); filetype.ByExtension(extension) == "" || ascii.HasWord(content.ProgramExtensions, extension) {
		return ""
	}
	return name
}

func misleadingName(f *facts.Facts) *fault {
	c := panel.AsDocument(f.Case)
	c.BodyMissing = f.Unseen
	all, meant := savedname.Of(c), meantName(f)
	if all == nil || !f.IsDocument() {
		return nil
	}
	where := func(holds func(extension string) bool) (*fault, string) {
		at := slices.IndexFunc(all, func(s savedname.Saved) bool { return holds(filetype.ExtensionOf(s.Name)) })
		if at < 0 {
			return nil, ""
		}
		shownBy := f.Opened.Where(func(v panel.Verdict) bool { return slices.Contains(all[at].By, v.Profile) })
		return &fault{shownBy: shownBy, why: savedname.Sentence(all) + " Other systems may differ."}, filetype.ExtensionOf(all[at].Name)
	}
	if found, extension := where(func(extension string) bool { return opensAs(extension) != "" }); found != nil {
		found.title = "It is saved as a " + phrase.Code(extension) + " file, which opens as " + opensAs(extension)
		switch {
		case meant != "" && opensAs(filetype.ExtensionOf(meant)) == "":
			found.grade, found.lead, found.repair = Medium, "It passes for `"+phrase.FileName(meant)+"`.", keepName(f, meant)
			return found
		case f.Case.Untrusted:
			found.grade, found.aside, found.lead = Note, true, "A user wrote it, and it runs if someone opens the saved file, though not as part of the site."
			return found
		case declaresPassiveFormat(f):
			found.grade, found.aside, found.lead, found.yieldsTo = Note, true, "It is "+f.SentAs()+", which runs nothing.", []rival{flaw}
			return found
		}
	}
	essence := filetype.ByExtension(filetype.ExtensionOf(meant))
	found, extension := where(func(extension string) bool { return meant != "" && filetype.ByExtension(extension) != essence })
	if found == nil || extension != "" && filetype.ByExtension(extension) == f.Content.Essence && f.Content.HasSignature() {
		return nil // A browser that mends a wrong extension does no harm.
	}
	found.title = "It is not saved with the extension " + phrase.Code(filetype.ExtensionOf(meant))
	found.grade, found.aside, found.repair, found.yieldsTo = Low, true, keepName(f, meant), []rival{flaw}
	if f.Case.Untrusted {
		found.grade, found.repair = Note, nil // The name was the user's, and the type the site's choice.
	}
	return found
}

// declaresPassiveFormat reports whether the Content-Type is that of a picture, audio, video or a PDF.
func declaresPassiveFormat(f *facts.Facts) bool {
	kind, _, _ := strings.Cut(f.Declared, "/")
	return !f.DeclaresXML() && (ascii.HasWord("image audio video", kind) || f.Declared == content.PDFType)
}

// keepName is the edits after which both browsers save the file with the name's extension.
func keepName(f *facts.Facts, name string) []edit {
	if facts.DispositionOf(f.Case.Headers).FileName == "" {
		// Under this type both keep the name in the path, so the same change serves every file.
		return []edit{sending(f, content.OctetStream, ""), noSniff}
	}
	header := facts.Disposition{FileName: name}.Header("attachment")
	edits := []edit{setting(model.ContentDisposition, header, "send one file name")}
	if slices.ContainsFunc(savedname.Of(edited(f.Case, edits...)), func(s savedname.Saved) bool { return filetype.ExtensionOf(s.Name) != filetype.ExtensionOf(name) }) {
		return append(edits, sending(f, content.OctetStream, ""))
	}
	return edits
}
