package signature

import "strings"

// The rows that several profiles share. Types are those of today's standard; Row.As gives another.
var (
	XML        = Row{Key: "xml", Name: "`<?xml`", Pattern: Exact("<?xml"), Skip: Whitespace, Type: "text/xml"}
	PDF        = Row{Key: "pdf", Name: "`%PDF-`", Pattern: Exact("%PDF-"), Type: "application/pdf"}
	PostScript = Row{Key: "postscript", Name: "`%!PS-Adobe-`", Pattern: Exact("%!PS-Adobe-"), Type: "application/postscript"}

	UTF16BE = Row{Key: "utf-16be", Name: "a UTF-16BE byte order mark", Pattern: Exact("\xFE\xFF"), Type: "text/plain"}
	UTF16LE = Row{Key: "utf-16le", Name: "a UTF-16LE byte order mark", Pattern: Exact("\xFF\xFE"), Type: "text/plain"}
	UTF8    = Row{Key: "utf-8", Name: "a UTF-8 byte order mark", Pattern: Exact("\xEF\xBB\xBF"), Type: "text/plain"}

	Icon   = Row{Key: "icon", Name: "the icon signature", Pattern: Exact("\x00\x00\x01\x00"), Type: "image/x-icon"}
	Cursor = Row{Key: "cursor", Name: "the cursor signature", Pattern: Exact("\x00\x00\x02\x00"), Type: "image/x-icon"}
	BMP    = Row{Key: "bmp", Name: "the BMP signature `BM`", Pattern: Exact("BM"), Type: "image/bmp"}
	GIF87  = Row{Key: "gif87", Name: "`GIF87a`", Pattern: Exact("GIF87a"), Type: "image/gif"}
	GIF89  = Row{Key: "gif89", Name: "`GIF89a`", Pattern: Exact("GIF89a"), Type: "image/gif"}
	WebP   = Row{Key: "webp", Name: "the WebP signature", Pattern: Chunk("RIFF", "WEBPVP"), Type: "image/webp"}
	PNG    = Row{Key: "png", Name: "the PNG signature", Pattern: Exact("\x89PNG\r\n\x1A\n"), Type: "image/png"}
	JPEG   = Row{Key: "jpeg", Name: "the JPEG signature", Pattern: Exact("\xFF\xD8\xFF"), Type: "image/jpeg"}

	AIFF = Row{Key: "aiff", Name: "the AIFF signature", Pattern: Chunk("FORM", "AIFF"), Type: "audio/aiff"}
	ID3  = Row{Key: "id3", Name: "an MP3's `ID3` tag", Pattern: Exact("ID3"), Type: "audio/mpeg"}
	Ogg  = Row{Key: "ogg", Name: "the Ogg signature", Pattern: Exact("OggS\x00"), Type: "application/ogg"}
	MIDI = Row{Key: "midi", Name: "the MIDI signature", Pattern: Exact("MThd\x00\x00\x00\x06"), Type: "audio/midi"}
	AVI  = Row{Key: "avi", Name: "the AVI signature", Pattern: Chunk("RIFF", "AVI "), Type: "video/avi"}
	WAVE = Row{Key: "wave", Name: "the WAVE signature", Pattern: Chunk("RIFF", "WAVE"), Type: "audio/wave"}

	EOT        = Row{Key: "eot", Name: "the Embedded OpenType signature", Pattern: Anything(34).Then(Exact("LP")), Type: "application/vnd.ms-fontobject"}
	TrueType   = Row{Key: "ttf", Name: "the TrueType signature", Pattern: Exact("\x00\x01\x00\x00"), Type: "font/ttf"}
	OpenType   = Row{Key: "otf", Name: "the OpenType signature", Pattern: Exact("OTTO"), Type: "font/otf"}
	Collection = Row{Key: "ttc", Name: "the font collection signature", Pattern: Exact("ttcf"), Type: "font/collection"}
	WOFF       = Row{Key: "woff", Name: "the WOFF signature", Pattern: Exact("wOFF"), Type: "font/woff"}
	WOFF2      = Row{Key: "woff2", Name: "the WOFF2 signature", Pattern: Exact("wOF2"), Type: "font/woff2"}

	Gzip = Row{Key: "gzip", Name: "the gzip signature", Pattern: Exact("\x1F\x8B\x08"), Type: "application/x-gzip"}
	ZIP  = Row{Key: "zip", Name: "the ZIP signature", Pattern: Exact("PK\x03\x04"), Type: "application/zip"}
	RAR  = Row{Key: "rar", Name: "the RAR 4 signature", Pattern: Exact("Rar!\x1A\x07\x00"), Type: "application/x-rar-compressed"}
)

// Extra is the row for fixed bytes that the standard has no signature for.
func Extra(key, name, bytes, essence string) Row {
	return ExtraPattern(key, name, Exact(bytes), essence)
}

// ExtraPattern is Extra for any pattern.
func ExtraPattern(key, name string, pattern Pattern, essence string) Row {
	return Row{Key: key, Name: name, Pattern: pattern, Type: essence, Departure: NotInStandard}
}

// NotInStandard is the departure of a signature that the standard lacks.
const NotInStandard = "The standard has no such signature."

// Chunk matches a container's id, four bytes of length, and the id of its form.
func Chunk(container, form string) Pattern { return Exact(container).Then(Anything(4), Exact(form)) }

// AtLeast returns the row padded with bytes of any value, so that it matches only a body of n bytes or more.
func (r Row) AtLeast(n int) Row {
	r.Pattern = r.Pattern.Then(Anything(max(n-len(r.Pattern.Bytes), 0)))
	return r
}

// Opener is the row for HTML that starts with the text in any case, at offset 0 and whatever follows.
func Opener(text string) Row {
	text = strings.ToLower(text)
	key := strings.ReplaceAll(strings.TrimLeft(text, "<!"), " ", "-")
	if text == "<!--" {
		key = "comment"
	}
	return Row{Key: "html-" + key, Name: "`" + text + "`", Pattern: AnyCase(text), Type: "text/html"}
}

// HTMLOpeners is the 17 rows for HTML that every text since 2010 has. Each may follow whitespace, and must be
// followed by a space or ">".
func HTMLOpeners() []Row {
	var rows []Row
	for _, text := range []string{
		"<!DOCTYPE HTML", "<HTML", "<HEAD", "<SCRIPT", "<IFRAME", "<H1", "<DIV", "<FONT", "<TABLE", "<A", "<STYLE",
		"<TITLE", "<B", "<BODY", "<BR", "<P", "<!--",
	} {
		row := Opener(text)
		row.Skip, row.Ends = Whitespace, " >"
		row.Note = "A space or `>` must come next."
		rows = append(rows, row)
	}
	return rows
}
