package verify

import (
	"context"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

func TestCommonWords(t *testing.T) {
	for message, want := range map[string]string{
		"there is no flow called theirs":    "there is no flow called",
		"token *** sees no such hook":       "sees no such hook",
		"hook 'my old hook' doesn't exist":  "doesn't exist",
		"hook theirs was not found (req 7)": "was not found (req",
		"not_found":                         "",
	} {
		if got := commonWords([]byte(jsonv.Text(map[string]string{"message": message})), []string{"theirs"}); got != want {
			t.Errorf("%s: got %q, want %q", message, got, want)
		}
	}
}

func TestAnInterruptedStepIsSkipped(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	tried := &trial{result: &Result{}}
	tried.step(ctx, "", func(context.Context) error {
		interrupt()
		return ctx.Err()
	})
	if tried.result.Steps[0].Status != Skipped {
		t.Errorf("got %v", tried.result.Steps)
	}
}

func TestNamesOfOthersAreNotGuessed(t *testing.T) {
	for _, c := range []struct {
		name, refusal string
		status        int
		want          bool
	}{
		{"runs_on", `no such machine; try "build"`, 422, true},
		{"team", "no", 404, true},
		{"type", "plugin not found in the catalog", 400, false},
		{"speed", "must be one of slow, fast", 400, false},
	} {
		o := outcome{explanation: c.refusal, writes: []tap.Exchange{{Status: c.status}}}
		if got := o.missesObject(&description.Attribute{Name: c.name}); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

func TestAdviceForAnUpdateThatAnOverlayMakes(t *testing.T) {
	r := &Runner{Subject: subject(t)}
	r.Real = true
	title := r.Description.Resource("book").Attributes.Find("title")
	title.Replaces, title.SentOnUpdate = false, true
	s := &search{session: r.newSession(r.Description.Resource("book")), updated: true}
	if got := s.oneRequest(t.Context(), &symptom{stage: refused, paths: []string{"title"}}); len(got) == 0 || got[0].summary() != "title.send: create" {
		t.Errorf("the remedies are %v", got)
	}
}
