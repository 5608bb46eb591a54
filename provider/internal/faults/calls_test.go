package faults

import "testing"

// TestCalls has the APIs that need more than one plain call for each step.
func TestCalls(t *testing.T) {
	runTheme(t, "calls", map[string]func(*lab){
		// What a call sends.
		"batch-create":        batchCreate,
		"delete-body":         deleteBody,
		"delete-cannot-reset": deleteCannotReset,
		"delete-in-use":       deleteInUse,
		"etag-in-body":        etagInBody,
		"id-in-rpc-body":      idInRPCBody,
		"if-match":            ifMatch,
		"json-patch":          jsonPatch,

		// Where an object, its id or its absence shows.
		"association":        association,
		"list-only-read":     listOnlyRead,
		"listed":             listed,
		"membership-in-list": membershipInList,
		"plain-name-taken":   plainNameTaken,
		"neighbours":         neighbours,
		"null-when-gone":     nullWhenGone,
		"parent-array":       parentArray,
		"places-of-ids":      placesOfIDs,
		"soft-delete":        softDelete,
		"spec-links":         specLinks,

		// Several calls for a step.
		"after-create":    afterCreate,
		"power":           power,
		"resize-replaces": resizeReplaces,
		"volume":          volume,

		// Attributes that lie elsewhere in Terraform than on the wire.
		"root-variants": rootVariants,
		"moved": parts(map[string]func(*lab){
			"full-update":     movedInFullUpdate,
			"merge-patch":     movedInMergePatch,
			"update-mask":     movedInUpdateMask,
			"default-replace": movedDefaultAndReplacement,
			"several-calls":   movedInSeveralCalls,
			"import":          movedAndImported,
			"shown-once":      movedAndShownOnce,
			"read-from-top":   readFromTop,
			"rule-and-secret": movedRuleAndSecret,
		}),
	})
}

// expectWrites compares the writes that an action causes, each as "METHOD PATH" and any body.
func (l *lab) expectWrites(action func() string, want ...string) (output string) {
	l.t.Helper()
	earlier := len(l.api.Requests(writes))
	output = action()
	var got []string
	for _, r := range l.api.Requests(writes)[earlier:] {
		if r.Body == nil {
			got = append(got, r.Line()+r.Text)
		} else {
			got = append(got, r.String())
		}
	}
	l.expectList("the writes", got, want)
	return output
}

// applies expects a configuration to be reached by these writes, with no warning.
func (l *lab) applies(config string, want ...string) {
	l.t.Helper()
	l.expectNoWarning(l.expectWrites(func() string { return l.configure(config).Apply() }, want...))
}
