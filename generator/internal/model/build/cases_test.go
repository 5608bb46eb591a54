package build_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/casetest"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

// TestCases expects the findings for a mapping and, if none is an error, its
// model. A folder with the file findings-only expects no more than the findings.
func TestCases(t *testing.T) {
	casetest.Run(t, "testdata/cases", func(t *testing.T) string {
		var found diag.List
		in, err := generate.Load("mapping.yaml", "", &found)
		findings := casetest.Findings(t, &found)
		if _, absent := os.Stat("findings-only"); err != nil || absent == nil {
			return findings
		}
		return findings + printed(reflect.ValueOf(in.Model), "") + "\n"
	})
}

// printed leaves out zero fields, and gives a line to each attribute, operation and block.
func printed(v reflect.Value, indent string) string {
	switch known := v.Interface().(type) {
	case model.Ref:
		return known.Path()
	case *api.Operation:
		return known.Method + " " + known.Path
	case json.RawMessage:
		return string(known)
	case string:
		return fmt.Sprintf("%q", known)
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		return "\n" + indent + "  " + printed(v.Elem(), indent+"  ")
	case reflect.Struct:
		return printedFields(v, indent)
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, printed(v.Index(i), indent))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			parts = append(parts, key.String()+":"+printed(v.MapIndex(key), indent))
		}
		slices.Sort(parts)
	default:
		return fmt.Sprint(v.Interface())
	}
	return strings.ReplaceAll("["+strings.Join(parts, " ")+"]", " \n", "\n")
}

func printedFields(v reflect.Value, indent string) string {
	var text strings.Builder
	for field, value := range v.Fields() {
		fromInput := slices.Contains(strings.Fields("Pos Schema API Parent MovedInto Views Source Label ReadAtGiven SecrecyGiven OnlyFilters NamedAt ChangesObject Scheme"), field.Name) &&
			(field.Name != "Parent" || v.Type() == reflect.TypeFor[model.Attribute]())
		if !field.IsExported() || fromInput || value.IsZero() || value.Kind() == reflect.Map && field.Name == "OperationsAt" && value.Len() == 0 {
			continue
		}
		if field.Anonymous {
			text.WriteString(strings.TrimRight(" "+strings.TrimPrefix(strings.TrimSuffix(printedFields(value, indent), "}"), "{"), " "))
		} else if value.Kind() == reflect.Pointer {
			text.WriteString("\n" + indent + "  " + field.Name + ":" + printed(value.Elem(), indent+"  "))
		} else {
			text.WriteString(" " + field.Name + ":" + printed(value, indent))
		}
	}
	return "{" + strings.TrimPrefix(text.String(), " ") + "}"
}
