// Package doubt knows inputs that are in no form that can be read, and are probably no body either.
package doubt

import (
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/paste/cases"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/percent"
)

// Doubt is what such an input looks like.
type Doubt struct {
	// Text names what the input looks like and says what to bring, in whole sentences with code in backticks.
	Text string
	// Address is the URL that the input names, if it names one. It is not scrubbed: show it, but do not store it.
	Address string
	// IsRecording says that it is traffic or cases, whose headers are no report.
	IsRecording bool
}

const bringResponse = "Paste the response itself, as `curl -si ADDRESS` prints it."

// suspect is the start of an input, in the shapes in which the signs of doubt look at it.
type suspect struct {
	scan.Input
	// head is the start of the data, and lower the same in lower case.
	head, lower string
}

// sign is something that gives rise to a doubt. One with no text marks a body.
type sign struct {
	isRecording bool
	holds       func(suspect) bool
	text        string
}

// signs is in order of precedence: the first that holds is reported.
var signs = []sign{
	{true, isFlowFile, "This looks like a mitmproxy flow file. Turn it into a HAR with `mitmdump -nr FILE --set hardump=FILE.har`, and bring that."},
	{true, opensWith("\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1"), packetCapture},
	{true, isPcapNG, packetCapture},
	{true, opensWith("WARC/1."), "This looks like a WARC archive. Paste one response from it, from its status line on."},
	{true, func(s suspect) bool { return strings.Contains(s.lower, "<items burpversion=") }, "This looks like items saved from Burp. Paste the base64 of one `response` element."},
	{true, opensWith(`{"constants":{`), "This looks like a network log from Chromium. Export a HAR from the Network panel, and bring that."},
	{true, isWrappedHAR, "This looks like a HAR file with other text around it, or only a part of one. Bring the whole JSON alone, from `{\"log\":` on."},
	{false, func(s suspect) bool { return scan.IsMarkup(s.Data) && isTerminalOutput(s) }, terminalOutput},
	{false, func(s suspect) bool { return scan.IsMarkup(s.Data) || strings.Contains(s.head, "\x00") }, ""},
	{false, func(s suspect) bool { return s.address() != "" }, "This is an address, and not what a server answers there. " + bringResponse},
	{false, isBareType, "This is a MIME type, and not a body. Give it as the Content-Type, or write `Content-Type:` before it."},
	{false, isBareValue("attachment;", "inline;"), "This is a header's value, and not a body. Write `Content-Disposition:` before it."},
	{false, isBareValue("default-src ", "script-src ", "sandbox;", "sandbox allow-"),
		"This is a header's value, and not a body. Write `Content-Security-Policy:` before it."},
	{false, isRequest, "This is a request, and it is the response that a browser sniffs. " + bringResponse},
	{true, func(s suspect) bool { return cases.Fit(s.Input) == scan.Possible }, "This looks like a case in JSON that gives no body. " +
		"Add `\"body_hex\": \"\"` for an empty body, or `\"body_missing\": true` for one that is not known."},
	{true, func(s suspect) bool { return scan.JSONHead(s.Data) == "" && scan.HasKey(s.head, "body_hex") },
		"This looks like cases in JSON below other text. Bring the JSON alone, as JSON has no comments."},
	{false, isServerSettings, "This looks like a server's configuration, which does not show what the server sends. " + bringResponse},
	{false, isTerminalOutput, terminalOutput},
}

const (
	packetCapture  = "This looks like a packet capture. In Wireshark, follow the HTTP stream and paste that, or bring a HAR."
	terminalOutput = "This looks like text from a terminal, with its prompt. Paste the output alone, bring the file itself, " +
		"or paste the whole response, as `curl -si ADDRESS` prints it."
)

// About looks at an input that would be read as text. It returns nil if that looks like a body.
func About(in scan.Input) *Doubt {
	head := in.Data.TrimLeft().Head(scan.HeadSize).String()
	s := suspect{in, head, ascii.Lower(head)}
	if found := lists.First(signs, func(n sign) bool { return n.holds(s) }); found.text != "" {
		return &Doubt{found.text, s.address(), found.isRecording}
	}
	return nil
}

// The programs that fetch a doubt's address.
const (
	Curl   = "curl -siL --globoff"
	Review = "mimescope review"
)

// Command is a shell command that runs a program on the doubt's address, or "" if there is none.
func (d *Doubt) Command(program string) string {
	if d.Address == "" {
		return ""
	}
	// Percent-encoding leaves no byte that ends single quotes in sh, fish or PowerShell, or that acts on a terminal.
	address := percent.Encode(d.Address, func(b byte) bool { return b <= ' ' || b > '~' || b == '\'' || b == '\\' })
	return program + " '" + address + "'"
}
