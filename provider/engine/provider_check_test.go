package engine

import (
	"fmt"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestCheckRefusesWhatTerraformWould(t *testing.T) {
	password := edited(input("password", String), func(a *Attribute) { a.Sensitive, a.WriteOnly = true, true })
	login := edited(input("login", Object, password), func(a *Attribute) { a.Mode, a.Block = Required, decl.SetBlock })
	p := &Provider{Name: "fake", Resources: []*Resource{thingResource(login)}}
	acctest.Contains(t, fmt.Sprint(p.Check()), "login", "WriteOnly")
}
