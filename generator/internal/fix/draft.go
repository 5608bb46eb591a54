// Package fix writes the advice of verify into a mapping, and makes the providers that drafts of it give.
package fix

import (
	"context"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
)

// Draft is a mapping under verify. It writes no file itself.
type Draft struct {
	Generator *generate.Generator
	// Text is the mapping's, and Given the provider that it gives.
	Text  []byte
	Given verify.Provider
	// Scratch is a folder for the programs of a provider with an overlay.
	Scratch string
	// Save is given the admitted advice whenever that grows. Without it, only examples are admitted.
	Save          func(advice []verify.Advice)
	AllowBreaking bool

	Admitted []verify.Advice
	HeldBack []HeldBack
	// texts and providers go by the lines of the advice that leads to them.
	texts     map[string][]byte
	providers map[string]verify.Provider
	// whole is the latest generator with every block built.
	whole *generate.Generator
}

// HeldBack is advice that would break the provider's users.
type HeldBack struct {
	verify.Advice
	Change string
}

func key(advice []verify.Advice) (lines string) {
	for _, a := range advice {
		lines += a.Mapping
	}
	return lines
}

func (d *Draft) text(advice []verify.Advice) (text []byte, err error) {
	if text = d.texts[key(advice)]; text != nil {
		return text, nil
	}
	if text, err = d.text(advice[:len(advice)-1]); err == nil {
		text, err = Write(text, advice[len(advice)-1:])
	}
	if err == nil {
		d.texts[key(advice)] = text
	}
	return text, err
}

// With implements [verify.Mapping].
func (d *Draft) With(ctx context.Context, advice []verify.Advice, changed string) (verify.Provider, error) {
	if d.whole == nil {
		d.whole, d.texts, d.providers = d.Generator, map[string][]byte{"": d.Text}, map[string]verify.Provider{"": d.Given}
	}
	for _, at := range []string{key(advice), changed + key(advice)} {
		if p, isKnown := d.providers[at]; isKnown {
			return p, nil
		}
	}
	text, err := d.text(advice)
	if err != nil {
		return verify.Provider{}, err
	}
	g, described, program, err := d.whole.Redraft(ctx, text, changed, d.Scratch)
	if err != nil {
		return verify.Provider{}, err
	}
	if changed == "" {
		d.whole, d.providers = g, map[string]verify.Provider{"": d.Given}
	}
	d.providers[changed+key(advice)] = verify.Provider{Spec: g.Spec, Model: g.Model, Description: described, Program: program}
	return d.providers[changed+key(advice)], nil
}

// Admit implements [verify.Mapping]. It holds back each piece of advice that adds a breaking change.
func (d *Draft) Admit(ctx context.Context, advice []verify.Advice) []verify.Advice {
	before := len(d.Admitted)
	for _, a := range advice[len(d.Admitted)+len(d.HeldBack):] {
		change := ""
		switch {
		case a.IsExample() && d.Save == nil, d.Save != nil && d.AllowBreaking:
		case d.Save == nil:
			change = "it is only advice"
		default:
			change = d.breaks(context.WithoutCancel(ctx), a)
		}
		if change == "" {
			d.Admitted = append(d.Admitted, a)
		} else {
			d.HeldBack = append(d.HeldBack, HeldBack{a, change})
		}
	}
	if d.Save != nil && len(d.Admitted) > before {
		d.Save(d.Admitted)
	}
	return d.Admitted
}

// breaks describes the first breaking change that advice adds, if any.
func (d *Draft) breaks(ctx context.Context, a verify.Advice) string {
	p, err := d.With(ctx, append(slices.Clip(d.Admitted), a), "")
	if err != nil {
		return "it needs other lines that are: " + err.Error()
	}
	known := diff.Compare(d.Generator.Snapshot, d.Given.Description).Breaking()
	for _, change := range diff.Compare(d.Generator.Snapshot, p.Description).Breaking() {
		if !slices.Contains(known, change) {
			return strings.Join(strings.Fields(change.Block+" "+change.Attribute+" "+change.Message), " ")
		}
	}
	return ""
}
