package verify

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/casetest"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
)

func readJSON(t *testing.T, name string, into any) {
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(file)
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	if err := errors.Join(decoder.Decode(into), file.Close()); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
}

// subject is the provider in testdata/provider. Its described.json is what its program prints for -describe.
func subject(t *testing.T) Subject {
	var found diag.List
	in, err := generate.Load("testdata/provider/mapping.yaml", "", &found)
	if err != nil {
		t.Fatal(err)
	}
	s := Subject{Provider: Provider{Spec: in.Spec, Model: in.Model}, Label: "tfverify-"}
	readJSON(t, "testdata/provider/described.json", &s.Description)
	return s
}

// TestConfigurations expects all that Terraform would be given for the target in target.json.
func TestConfigurations(t *testing.T) {
	s := subject(t)
	casetest.Run(t, "testdata/configurations", func(t *testing.T) string {
		var target struct{ Real bool }
		readJSON(t, "target.json", &target)
		s.Real = target.Real
		var text strings.Builder
		text.WriteString(s.ProviderBlock("http://api.invalid"))
		for _, r := range s.Description.Resources {
			l := s.LifecycleOf(r)
			fmt.Fprintf(&text, "\n# %s: identity %v, unread %v, skip %q\n%s", l.Name, l.Identity, l.Unread, l.Skip, l.Parents)
			for _, config := range [][2]string{{"minimal", l.Minimal.text}, {"updated", l.Updated.text}, {"touched", l.Touched.text}, {"reduced", l.Reduced.text}, {"full", l.Full.text}} {
				fmt.Fprintf(&text, "# %s\n%s", config[0], strings.TrimPrefix(config[1], l.Parents))
			}
		}
		readings := s.readingsDuring("")
		for _, r := range s.Model.Resources {
			readings = append(readings, s.readingsDuring(r.Name)...)
		}
		for _, r := range readings {
			fmt.Fprintf(&text, "\n# during %q, skip %q\n%s", r.during, r.skip, r.config)
		}
		return text.String()
	})
}
