// Package lexer finds the comments and strings of a file with chroma's lexers. No hook may import it: see package region.
package lexer

import (
	"context"
	"path"
	"strings"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/region"
	"ringi/internal/rule"
)

func init() { region.Register(Regions) }

// Regions gives the region at each offset of a query. It reads no further than the last one.
func Regions(ctx context.Context, q region.Query) (regions []rule.Region, err error) {
	defer func() {
		if cause := recover(); cause != nil { // how chroma reports a fault in one of its lexers
			regions, err = nil, lang.Errorf("cannot tell the code of %s from its comments and strings: %v", q.Path, cause)
		}
	}()
	a := answer{offsets: q.Offsets}
	switch l := lexerFor(q.Path); l {
	case nil:
	case lexers.Markdown:
		a.markdown(q.Text)
	default:
		a, err = lexWithoutStall(ctx, withNestedBraces(l), q)
	}
	for !a.done() {
		a.regions = append(a.regions, rule.Code)
	}
	return a.regions, err
}

// lexerFor is nil for a file of no known language.
func lexerFor(file string) chroma.Lexer {
	extension := strings.ToLower(path.Ext(file))
	// These are the extensions that chroma does not know, or that a rarer language claims too.
	if name, ok := map[string]string{
		".ts": "typescript", ".mts": "typescript", ".cts": "typescript", ".cjs": "javascript", ".sql": "sql", ".h": "c++",
		".ipynb": "python", ".mdx": "markdown", ".jsonc": "json", ".pl": "perl", ".m": "objective-c",
	}[extension]; ok {
		return lexers.Get(name)
	}
	if l := lexers.Match(file); l != nil {
		return l
	}
	return lexers.Match(strings.ToLower(file))
}

// An answer is filled in from the start of the text.
type answer struct {
	offsets []int
	regions []rule.Region
	stalled bool // a token took so long that it may be wrong
}

func (a *answer) done() bool { return len(a.regions) == len(a.offsets) }

// upTo gives a region to the offsets before end that have none yet.
func (a *answer) upTo(end int, r rule.Region) {
	for !a.done() && a.offsets[len(a.regions)] < end {
		a.regions = append(a.regions, r)
	}
}

// patternTimeout is when chroma gives up on a pattern, and silently takes it for one that does not match.
const patternTimeout = 250 * time.Millisecond

// lexWithoutStall starts again if a pattern may have timed out, as any can on a busy machine.
func lexWithoutStall(ctx context.Context, l chroma.Lexer, q region.Query) (a answer, err error) {
	const attempts = 4
	for range attempts {
		a = answer{offsets: q.Offsets}
		if err = a.lex(ctx, l, text.MaskInvalidUTF8(q.Text)); err != nil || !a.stalled {
			return a, err
		}
	}
	return a, region.TooSlow(q.Path)
}

func (a *answer) lex(ctx context.Context, l chroma.Lexer, s string) error {
	language, at := l.Config().Name, 0
	start := func() (chroma.Iterator, error) { return l.Tokenise(&chroma.TokeniseOptions{State: "root"}, s[at:]) }
	next, err := start()
	for err == nil && !a.done() {
		began := time.Now()
		token := next()
		a.stalled = a.stalled || time.Since(began) >= patternTimeout
		if token == chroma.EOF {
			break
		}
		// A lexer may leave text out of its tokens, and may add a line break at the end.
		skipped := strings.Index(s[at:], token.Value)
		if skipped < 0 {
			skipped, token.Value = 0, s[at:min(len(s), at+len(token.Value))]
		}
		at += skipped
		a.upTo(at, rule.Code)
		if isStrayQuote(language, token) {
			at++
			next, err = start()
			continue
		}
		at += len(token.Value)
		a.upTo(at, regionOf(language, token))
		err = ctx.Err()
	}
	return err
}

func regionOf(language string, token chroma.Token) rule.Region {
	switch t := token.Type; {
	case t.InSubCategory(chroma.CommentPreproc) && !strings.HasPrefix(token.Value, "//"): // #include and #[derive], but not //nolint
		return rule.Code
	case t.InCategory(chroma.Comment), t == chroma.StringDoc && language != "YAML":
		return rule.Comment
	case t == chroma.StringInterpol, t == chroma.StringSymbol:
		return rule.Code
	case t.InSubCategory(chroma.String):
		return rule.String
	}
	return rule.Code
}
