package contract

import (
	"errors"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
)

// explain names the place and the reason. kin-openapi's own text has whole schemas and values in it, and a value may be a secret.
func explain(err error) string {
	place := "body"
	if request, ok := errors.AsType[*openapi3filter.RequestError](err); ok && request.Parameter != nil {
		place = "the " + request.Parameter.In + " parameter " + request.Parameter.Name
	}
	if answer, ok := errors.AsType[*openapi3filter.ResponseError](err); ok && strings.Contains(answer.Reason, "header") {
		return answer.Reason
	}
	if broken, ok := errors.AsType[*openapi3.SchemaError](err); ok {
		return oneLine(strings.Join(slices.Compact(reasons(place, broken)), "; "))
	}
	return oneLine(err.Error())
}

// reasons goes down to the faults that make up that of an allOf or a oneOf.
func reasons(place string, err error) (all []string) {
	switch typed := err.(type) { //nolint:errorlint // this walks the tree of errors itself
	case *openapi3.SchemaError:
		if _, nested := errors.AsType[*openapi3.SchemaError](typed.Origin); nested && (typed.SchemaField == "allOf" || typed.SchemaField == "oneOf") {
			all = reasons(place, typed.Origin)
		}
		if len(all) == 0 || typed.SchemaField == "oneOf" {
			all = slices.Insert(all, 0, strings.Join(append([]string{place}, typed.JSONPointer()...), ".")+": "+typed.Reason)
		}
	case openapi3.MultiError:
		for _, inner := range typed {
			all = append(all, reasons(place, inner)...)
		}
	case interface{ Unwrap() error }:
		all = reasons(place, typed.Unwrap())
	default:
		all = []string{place + ": " + err.Error()}
	}
	return all
}

func oneLine(text string) string {
	const longest = 500
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return string(letters)
}
