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

func TestAnInterruptedStepGivesNoAdvice(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	tried := &trial{session: &session{advice: []Advice{{Evidence: "earlier"}}}, result: &Result{}}
	tried.step(ctx, "", func(context.Context) error {
		interrupt()
		tried.advice = append(tried.advice, Advice{Evidence: "Terraform failed"})
		return ctx.Err()
	})
	if len(tried.advice) != 1 || tried.result.Steps[0].Status != Skipped {
		t.Errorf("got %v and %v", tried.advice, tried.result.Steps)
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
		if got := o.missesObject(&argument{Attribute: &description.Attribute{Name: c.name}}); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

func TestAdviceForAnUpdateThatAnOverlayMakes(t *testing.T) {
	r := &Runner{Subject: subject(t)}
	r.Real = true
	s := &survey{session: r.newSession(r.lifecycle(r.Description.Resource("book"), nil))}
	s.adviseCreateOnly("The update refuses it.", "title")
	if len(s.advice) != 1 {
		t.Errorf("the advice is %v", s.advice)
	}
}
