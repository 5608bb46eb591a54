package faults

import "testing"

// TestSafety has the inputs that broke one of the engine's five guarantees.
// The cases of the Nubes provider are in its own package.
func TestSafety(t *testing.T) {
	runTheme(t, "safety", map[string]func(*lab){
		// An apply changes only what its plan showed.
		"clear-409":                  clear409,
		"clear-writes-empty":         clearWritesEmpty,
		"clearing-flips-default":     clearingFlipsDefault,
		"full-update-echoes-ignored": fullUpdateEchoesIgnored,
		"ignore-changes":             ignoreChanges,
		"ignored-is-sent":            ignoredIsSent,
		"json-key-null":              jsonKeyNull,
		"new-member-inherits":        newMemberInherits,
		"put-damages-unmanaged":      putDamagesUnmanaged,
		"put-drops-added-members":    putDropsAddedMembers,
		"unknown-in-element":         unknownInElement,

		// It touches only its own objects.
		"accepted-location":           acceptedLocation,
		"cbd-deletes-new-object":      cbdDeletesNewObject,
		"deposed-deletes-adopted":     deposedDeletesAdopted,
		"failed-lookup-destroys":      failedLookupDestroys,
		"import-extra-label-replaces": importExtraLabelReplaces,
		"plan-lookup-has-no-deadline": planLookupHasNoDeadline,
		"post-create-overwrites":      postCreateOverwrites,
		"post-upsert":                 postUpsert,
		"required-default-replaces":   requiredDefaultReplaces,
		"task-id-taken":               taskIDTaken,

		// It loses no object, and makes none twice.
		"accepted-update":      acceptedUpdate,
		"duplicates":           duplicates,
		"see-other-duplicates": seeOtherDuplicates,
		"server-respells-id":   serverRespellsID,

		// An empty plan is true.
		"list-removal-masked":            listRemovalMasked,
		"masked-in-json":                 maskedInJSON,
		"other-value-learned":            otherValueLearned,
		"request-string-response-number": requestStringResponseNumber,
		"secret-never-sent":              secretNeverSent,
		"stale-read-masks-label":         staleReadMasksLabel,
		"undeclared-envelope":            undeclaredEnvelope,
		"version-text-as-number":         versionTextAsNumber,
		"write-only-hides-drift":         writeOnlyHidesDrift,

		// No secret shows, and no other account's is sent.
		"env-beats-block":    envBeatsBlock,
		"token-newline-leak": tokenNewlineLeak,
	})
}
