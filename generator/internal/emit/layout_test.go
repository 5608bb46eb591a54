package emit

import (
	"bytes"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"
)

func TestDeclarationsAreAsGofmtLeavesThem(t *testing.T) {
	block := func(fields ...jen.Code) *jen.Statement { return jen.Op("&").Qual("e", "T").Custom(onLines, fields...) }
	short := field("A", jen.Lit(-1))
	for name, c := range map[string]struct {
		value jen.Code
		// quick says that gofmt is not needed.
		quick bool
	}{
		"runs of keys":    {block(short, field("Longer", block(short)), short, field("Longest", block())), true},
		"text like code":  {jen.Lit("a \\\" , b : {\n\tvar c = `é` // d\\"), true},
		"numbers":         {jen.Index().Id("any").Values(jen.Id("1.5e-3"), jen.Lit(2).Op("*").Qual("time", "Minute")), true},
		"flags":           {jen.Qual("e", "A").Op("|").Qual("e", "B"), true},
		"a map":           {jen.Map(jen.String()).Index().Op("*").Id("T").Values(jen.Lit("a").Op(":").Nil()), true},
		"two open lists":  {jen.Id("T").Values(field("A", block(short)), field("B", block(short)), short), true},
		"a function":      {jen.Func().Params(jen.Id("c").Id("T")).Params(jen.Op("*").Id("R"), jen.Error()).Block(jen.Return(jen.Id("c").Dot("F").Call(), jen.Nil())), true},
		"a long key":      {block(short, field(strings.Repeat("K", 130), jen.True())), false},
		"quoted keys":     {block(jen.Lit("é").Op(":").True(), jen.Lit("abc").Op(":").True()), false},
		"a sum":           {jen.Lit(1).Op("+").Lit(2).Op("*").Lit(3), false},
		"one result":      {jen.Func().Params().Error().Block(jen.Return(jen.Nil())), false},
		"a pointer":       {jen.Func().Params(jen.Id("c").Op("*").Id("T")).Block(jen.Return()), false},
		"a comment":       {block(jen.Comment("why").Line().Add(short)), false},
		"a statement":     {jen.Func().Params().Block(jen.If(jen.Id("a")).Block(jen.Return())), false},
		"an inner flag":   {jen.Id("f").Call(jen.Id("a").Op("|").Id("b"), jen.Id("c")), false},
		"an upper-case E": {jen.Id("1E3"), false},
	} {
		newFile := func() *jen.File {
			file := jen.NewFile("p")
			file.HeaderComment(Header)
			file.Var().Id("v").Op("=").Add(block(short, field("Value", c.value), short))
			return file
		}
		want, err := render(newFile())
		if err != nil {
			t.Fatal(err)
		}
		file := newFile()
		if got, err := renderDeclaration(file); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s gives %v\n%s\nwant\n%s", name, err, got, want)
		}
		raw, _ := render(file)
		if _, quick := spacedLines(raw[bytes.Index(raw, []byte("var ")):]); quick != c.quick {
			t.Errorf("%s: laid out without gofmt: %v", name, quick)
		}
	}
}
