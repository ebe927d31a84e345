package encoding

import (
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/pick"
)

// The encodings that some rule names.
const (
	UTF8        = "UTF-8"
	UTF16BE     = "UTF-16BE"
	UTF16LE     = "UTF-16LE"
	Windows1252 = "windows-1252"
	ISO2022JP   = "ISO-2022-JP"
	// Replacement stands for encodings that are too dangerous to decode: the whole body becomes one U+FFFD.
	Replacement = "replacement"
	userDefined = "x-user-defined"
)

// Entry is an encoding of the Encoding Standard, with its labels parted by spaces.
type Entry struct{ Name, Labels string }

// Table lists every encoding. It is no map, which would have to be built each time that the page starts.
//
// https://encoding.spec.whatwg.org/#names-and-labels
var Table = [...]Entry{
	{"UTF-8", "unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf-8 utf8 x-unicode20utf8"},
	{"IBM866", "866 cp866 csibm866 ibm866"},
	{"ISO-8859-2", "csisolatin2 iso-8859-2 iso-ir-101 iso8859-2 iso88592 iso_8859-2 iso_8859-2:1987 l2 latin2"},
	{"ISO-8859-3", "csisolatin3 iso-8859-3 iso-ir-109 iso8859-3 iso88593 iso_8859-3 iso_8859-3:1988 l3 latin3"},
	{"ISO-8859-4", "csisolatin4 iso-8859-4 iso-ir-110 iso8859-4 iso88594 iso_8859-4 iso_8859-4:1988 l4 latin4"},
	{"ISO-8859-5", "csisolatincyrillic cyrillic iso-8859-5 iso-ir-144 iso8859-5 iso88595 iso_8859-5 iso_8859-5:1988"},
	{"ISO-8859-6", "arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso-8859-6 iso-8859-6-e iso-8859-6-i " +
		"iso-ir-127 iso8859-6 iso88596 iso_8859-6 iso_8859-6:1987"},
	{"ISO-8859-7", "csisolatingreek ecma-118 elot_928 greek greek8 iso-8859-7 iso-ir-126 iso8859-7 iso88597 iso_8859-7 " +
		"iso_8859-7:1987 sun_eu_greek"},
	{"ISO-8859-8", "csiso88598e csisolatinhebrew hebrew iso-8859-8 iso-8859-8-e iso-ir-138 iso8859-8 iso88598 iso_8859-8 " +
		"iso_8859-8:1988 visual"},
	{"ISO-8859-8-I", "csiso88598i iso-8859-8-i logical"},
	{"ISO-8859-10", "csisolatin6 iso-8859-10 iso-ir-157 iso8859-10 iso885910 l6 latin6"},
	{"ISO-8859-13", "iso-8859-13 iso8859-13 iso885913"},
	{"ISO-8859-14", "iso-8859-14 iso8859-14 iso885914"},
	{"ISO-8859-15", "csisolatin9 iso-8859-15 iso8859-15 iso885915 iso_8859-15 l9"},
	{"ISO-8859-16", "iso-8859-16"},
	{"KOI8-R", "cskoi8r koi koi8 koi8-r koi8_r"},
	{"KOI8-U", "koi8-ru koi8-u"},
	{"macintosh", "csmacintosh mac macintosh x-mac-roman"},
	{"windows-874", "dos-874 iso-8859-11 iso8859-11 iso885911 tis-620 windows-874"},
	{"windows-1250", "cp1250 windows-1250 x-cp1250"},
	{"windows-1251", "cp1251 windows-1251 x-cp1251"},
	{"windows-1252", "ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso8859-1 iso88591 iso_8859-1 " +
		"iso_8859-1:1987 l1 latin1 us-ascii windows-1252 x-cp1252"},
	{"windows-1253", "cp1253 windows-1253 x-cp1253"},
	{"windows-1254", "cp1254 csisolatin5 iso-8859-9 iso-ir-148 iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 l5 latin5 " +
		"windows-1254 x-cp1254"},
	{"windows-1255", "cp1255 windows-1255 x-cp1255"},
	{"windows-1256", "cp1256 windows-1256 x-cp1256"},
	{"windows-1257", "cp1257 windows-1257 x-cp1257"},
	{"windows-1258", "cp1258 windows-1258 x-cp1258"},
	{"x-mac-cyrillic", "x-mac-cyrillic x-mac-ukrainian"},
	{"GBK", "chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 gbk iso-ir-58 x-gbk"},
	{"gb18030", "gb18030"},
	{"Big5", "big5 big5-hkscs cn-big5 csbig5 x-x-big5"},
	{"EUC-JP", "cseucpkdfmtjapanese euc-jp x-euc-jp"},
	{"ISO-2022-JP", "csiso2022jp iso-2022-jp"},
	{"Shift_JIS", "csshiftjis ms932 ms_kanji shift-jis shift_jis sjis windows-31j x-sjis"},
	{"EUC-KR", "cseuckr csksc56011987 euc-kr iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949"},
	{"replacement", "csiso2022kr hz-gb-2312 iso-2022-cn iso-2022-cn-ext iso-2022-kr replacement"},
	{"UTF-16BE", "unicodefffe utf-16be"},
	{"UTF-16LE", "csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16 utf-16le"},
	{"x-user-defined", "x-user-defined"},
}

// ForLabel gives the name of the encoding that a label stands for, or "".
//
// https://encoding.spec.whatwg.org/#concept-encoding-get
func ForLabel(label string) string { return forExactLabel(strings.Trim(label, whitespace)) }

// forExactLabel is ForLabel for the rules that allow no whitespace around a label.
func forExactLabel(label string) string {
	return labelled(func(known string) bool { return ascii.EqualFold(known, label) })
}

// labelled gives the name of the first encoding with a label that passes the test, or "".
func labelled(fits func(label string) bool) string {
	for _, entry := range &Table {
		for known := range strings.SplitSeq(entry.Labels, " ") {
			if fits(known) {
				return entry.Name
			}
		}
	}
	return ""
}

// ForMisspeltLabel gives the encoding that a label would stand for but for its punctuation, as "utf_8" would, or "".
func ForMisspeltLabel(label string) string {
	bare := strings.NewReplacer("-", "", "_", "", " ", "", "'", "", `"`, "")
	label = bare.Replace(label)
	return labelled(func(known string) bool { return ascii.EqualFold(bare.Replace(known), label) })
}

// IsUTF16 reports whether the name is that of either UTF-16.
func IsUTF16(name string) bool { return name == UTF16BE || name == UTF16LE }

// inASCII is the encoding that a declaration means when it could itself be read as ASCII, which rules out UTF-16.
func inASCII(name string) string { return pick.If(IsUTF16(name), UTF8, name) }

// inMeta is the encoding that a label in a meta element means.
func inMeta(label string) string {
	name := ForLabel(label)
	if name == userDefined {
		return Windows1252
	}
	return inASCII(name)
}
