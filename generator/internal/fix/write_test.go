package fix

import (
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
)

func TestWriteFollowsTheMappingsOwnChoices(t *testing.T) {
	const before = `resources:
  shelf:
    read:
      - {path: /shelf, method: GET} # mine
    schema: {attributes: {overrides: {max_load: {send: both}}}}
`
	advice := func(evidence, argument, value string, keys ...string) verify.Advice {
		return verify.Advice{Evidence: evidence, Argument: argument,
			Edits: []amend.Edit{{Path: append([]string{"resources", "shelf"}, keys...), Value: value}}}
	}
	after, err := Write([]byte(before), []verify.Advice{
		advice("It is wrapped", "", "data", "read", "response_envelope"),
		advice("It is ignored.", "max_load", "create", "schema", "attributes", "overrides", "maxLoad", "send"),
	})
	const want = `resources:
  shelf:
    read:
      # verify: It is wrapped.
      - {path: /shelf, method: GET, response_envelope: data} # mine
    # verify: It is ignored. Before, send was both.
    schema: {attributes: {overrides: {max_load: {send: create}}}}
`
	if err != nil || string(after) != want {
		t.Errorf("got %v\n%s", err, after)
	}
}
