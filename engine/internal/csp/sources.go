package csp

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/pick"
)

// sources is what a directive's list allows. Each span is the first word of its kind, if there is one.
type sources struct {
	unsafeInline, unsafeHashes, strictDynamic span
	nonce, hash                               span
	// own allows the page's origin, whatever its address is.
	own span
	// named allows some site by its host or scheme. That may or may not be the page's own.
	named span
	data  span
}

func (syntax *Syntax) sourcesOf(d directive) (s sources) {
	note := func(first *span, word span, holds bool) {
		if holds && !first.found() {
			*first = word
		}
	}
	for word := range d.words() {
		if text := word.text(); text[0] != '\'' {
			some, every := syntax.sitesOf(text)
			note(&s.named, word, some)
			note(&s.own, word, every)
			note(&s.data, word, word.is("data:") || syntax.dataHasHosts && ascii.HoldsAnyCase(text, 0, "data://*"))
			continue
		}
		if quote := strings.IndexByte(word.text()[1:], '\''); quote >= 0 && syntax.endsAtQuote {
			word.end = word.start + quote + 2
		}
		note(&s.own, word, word.is("'self'"))
		note(&s.unsafeInline, word, word.is("'unsafe-inline'"))
		note(&s.unsafeHashes, word, word.is("'unsafe-hashes'"))
		note(&s.strictDynamic, word, word.is("'strict-dynamic'") && (syntax.strictDynamicIn == nil || slices.Contains(syntax.strictDynamicIn, d.name.text())))
		note(&s.nonce, word, holdsValue(word, syntax.isNonce, "'nonce-"))
		note(&s.hash, word, holdsValue(word, syntax.isHash, syntax.hashPrefixes...))
	}
	return s
}

// nonceOrHash is the word that lets chosen scripts through, and cancels 'unsafe-inline'.
func (s *sources) nonceOrHash() span { return pick.If(s.nonce.found(), s.nonce, s.hash) }

// holdsValue reports whether a word is one of the prefixes, a value that is accepted, and a closing quote.
func holdsValue(word span, accepts func(string) bool, prefixes ...string) bool {
	text, closed := strings.CutSuffix(word.text(), "'")
	for _, prefix := range prefixes {
		if closed && ascii.HoldsAnyCase(text, 0, prefix) {
			return accepts(text[len(prefix):])
		}
	}
	return false
}

// sitesOf reports whether a scheme or host source allows some site, and whether it allows every one. A case has no
// host name, so a source that depends on it counts only as "some". In doubt, a source counts.
func (syntax *Syntax) sitesOf(source string) (some, every bool) {
	scheme, rest, hasScheme := strings.Cut(source, "://")
	if !hasScheme {
		if scheme, isScheme := strings.CutSuffix(source, ":"); isScheme {
			return syntax.webSchemes(scheme)
		}
		scheme, rest = "http", source
	}
	address, _, _ := strings.Cut(rest, "/")
	host, port, _ := strings.Cut(address, ":")
	https, http := syntax.webSchemes(scheme)
	everywhere := host == "*" && port == "*" && (hasScheme || !syntax.anyPortNeedsScheme)
	return https && host != "" && onlyOf(host, "*.-_"), source == "*" || http && everywhere
}

// webSchemes reports whether a source with the scheme allows https, and whether it allows http too.
func (syntax *Syntax) webSchemes(scheme string) (https, http bool) {
	http = ascii.EqualFold(scheme, "http") || syntax.socketsAllowHTTP && ascii.EqualFold(scheme, "ws")
	return http || ascii.EqualFold(scheme, "https") || syntax.socketsAllowHTTP && ascii.EqualFold(scheme, "wss"), http
}

// Lacking finds a policy in which the first of the named directives that it has lists none of the given words.
// With no words, it finds any such directive. It gives the name of that directive, in lower case.
func Lacking(headers model.Headers, names []string, words ...string) (string, bool) {
	for policy := range Standard.policies(delivered{headers: headers}) {
		d, name := Standard.inForce(policy, names)
		lacks := d.found()
		for _, word := range words {
			lacks = lacks && !d.word(word).found()
		}
		if lacks {
			return name, true
		}
	}
	return "", false
}
