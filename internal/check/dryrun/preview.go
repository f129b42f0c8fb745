package dryrun

import (
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/check"
	"ringi/internal/host/toolcall"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

const (
	previewTime   = 2 * time.Second
	maxSamples    = 3
	maxSampleText = 100
)

// A Preview is what an item would apply to in the project as it is today.
type Preview struct {
	Scope    []Glob    `json:"scope,omitempty"`
	Paths    []Glob    `json:"paths,omitempty"`
	Contents []Content `json:"contents,omitempty"`
	Slow     []string  `json:"slow,omitempty"` // patterns with no literal text to search for first
	// Partial says that not all of the tree was searched, so each count is a lower bound.
	Partial bool `json:"partial,omitempty"`

	History History `json:"history,omitzero"`
}

// Content is what one `content` constraint matches in the files in scope.
type Content struct {
	Pattern string   `json:"pattern"`
	Matches int      `json:"matches"`
	Files   int      `json:"files"`
	Samples []Sample `json:"samples,omitempty"`

	constraint rule.Constraint
}

// A Sample is one line that matches.
type Sample struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text,omitempty"` // with secrets masked; "" if the rule has a secret constraint
}

// PreviewOf looks at the tree and the last commits for two seconds at most. It only informs a decision, so it never fails.
func PreviewOf(h home.Home, p project.Project, it item.Item) Preview {
	return PreviewFor(previewTime, h, p, it)
}

// PreviewFor is [PreviewOf] with another time limit.
func PreviewFor(limit time.Duration, h home.Home, p project.Project, it item.Item) Preview {
	ctx, cancel := context.WithTimeout(context.Background(), h.TimeLimit(limit))
	defer cancel()
	history := make(chan History, 1)
	go func() { history <- historyWithin(ctx, h, p, it) }()
	preview := previewWithin(ctx, h, p, it)
	preview.History = <-history
	return preview
}

func previewWithin(ctx context.Context, h home.Home, p project.Project, it item.Item) Preview {
	preview := Preview{Slow: slowPatterns(it)}
	if !p.Exists() || len(it.Scope) == 0 && !slices.ContainsFunc(it.Constraints, aboutFiles) {
		return preview
	}
	files, err := check.Files(ctx, h, p)
	names, letters := make([]string, len(files)), rule.CaseOf(p)
	for i, file := range files {
		names[i] = norm.NFC.String(file)
	}
	for _, glob := range it.Scope {
		preview.Scope = append(preview.Scope, previewGlob(ctx, glob, names, letters))
	}
	for _, c := range it.Constraints {
		switch c.Kind {
		case rule.FilePath:
			preview.Paths = append(preview.Paths, previewGlob(ctx, c.Path, names, letters))
		case rule.FileContent:
			preview.Contents = append(preview.Contents, Content{Pattern: c.Content, constraint: c})
		}
	}
	whole := len(preview.Contents) == 0 || preview.search(ctx, h, p, it, files)
	preview.Partial = !whole || err != nil || ctx.Err() != nil
	return preview
}

func aboutFiles(c rule.Constraint) bool { return c.Kind.AppliesOn(rule.OnFile) }

func slowPatterns(it item.Item) []string {
	var slow []string
	for _, c := range it.Constraints {
		if c.Content != "" && !slices.Contains(slow, c.Content) && regex.Slow(c.Content) {
			slow = append(slow, c.Content)
		}
	}
	return slow
}

// search fills in the contents, and reports whether every file was searched.
func (pv *Preview) search(ctx context.Context, h home.Home, p project.Project, it item.Item, files []string) bool {
	checker, err := check.New(h, p, it)
	if err != nil {
		return false
	}
	// One constraint's line could show what another keeps secret.
	hideText := slices.ContainsFunc(it.Constraints, func(c rule.Constraint) bool { return c.Secret })
	whole := true
	for _, path := range files {
		if ctx.Err() != nil {
			return false
		}
		objections, err := checker.File(path)
		whole = whole && err == nil
		for _, o := range objections {
			content := &pv.Contents[slices.IndexFunc(pv.Contents, func(c Content) bool {
				return c.constraint.Line == o.Constraint.Line && c.Pattern == o.Constraint.Content
			})]
			content.Files++
			content.Matches += 1 + len(o.Others)
			if len(content.Samples) < maxSamples {
				content.Samples = append(content.Samples, sampleOf(p, path, o.Line, hideText))
			}
		}
	}
	return whole
}

func sampleOf(p project.Project, path string, line int, hideText bool) Sample {
	const maxMasked = 4 << 10 // a minified file is one long line
	sample := Sample{Path: path, Line: line}
	content, _ := check.ReadText(p, path) // if it has gone meanwhile, its place is still worth showing
	content, _ = toolcall.Source(path, toolcall.Given(content))()
	if lines := strings.SplitN(content, "\n", line+1); !hideText && line <= len(lines) {
		sample.Text = text.Clip(secrets.Mask(text.Clip(strings.TrimSpace(lines[line-1]), maxMasked)), maxSampleText)
	}
	return sample
}
