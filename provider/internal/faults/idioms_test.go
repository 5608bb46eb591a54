package faults

import "testing"

// TestIdioms has the commonest idioms of configurations, on objects with a value of each shape.
func TestIdioms(t *testing.T) {
	runTheme(t, "idioms", map[string]func(*lab){
		"common-idioms": parts(map[string]func(*lab){
			// An apply changes only what its plan showed.
			"ignored-varying-value":    ignoredVaryingValue,
			"ignored-key-of-unset-map": ignoredKeyOfUnsetMap,
			"ignored-child-is-claimed": ignoredChildIsClaimed,
			"ignored-list-reordered":   ignoredListReordered,
			"passing-refusal":          passingRefusal,
			"one-property-refused":     onePropertyRefused,
			"unmanaged-null":           unmanagedNull,
			"added-in-json-array":      addedInJSONArray,
			"saved-plan-json":          savedPlanJSON,
			"shared-key-inherits":      sharedKeyInherits,
			"set-subset-inherits":      setSubsetInherits,

			// An empty plan is true, and a settled object has one.
			"alternative-leaves-members": alternativeLeavesMembers,
			"respelled-survivor":         respelledSurvivor,
			"only-label-dropped":         onlyLabelDropped,
			"first-label":                firstLabel,
			"imported-json-default":      importedJSONDefault,
			"json-array-shifts":          jsonArrayShifts,
			"json-array-sorted":          jsonArraySorted,
			"repeat-removed":             repeatRemoved,
			"unreturned-child":           unreturnedChild,
			"accepted-and-clamped":       acceptedAndClamped,

			"repeated-secret-is-logged": repeatedSecretIsLogged,
		}),
		"chosen-name": parts(map[string]func(*lab){
			"imported-json-replaces":   importedJSONReplaces,
			"gateway-hides-namesake":   gatewayHidesNamesake,
			"throttle-hides-namesake":  throttleHidesNamesake,
			"stale-read-after-destroy": staleReadAfterDestroy,
			"missing-object-gives-500": missingObjectGives500,
		}),
	})
}

func parts(tests map[string]func(*lab)) func(*lab) {
	return func(l *lab) {
		for name, test := range tests {
			l.part(name, test)
		}
	}
}

// A box is updated by PUT, and a bin by PATCH. A disk has a chosen name, and only its note can change.
func labBox(lines ...string) string  { return resource("lab_box.a", lines...) }
func labBin(lines ...string) string  { return resource("lab_bin.a", lines...) }
func labDisk(lines ...string) string { return resource("lab_disk.a", append(lines, `name = "a"`)...) }

func ignoringChanges(list string) string { return "lifecycle {\nignore_changes = [" + list + "]\n}" }

// expectSettles applies a configuration without a warning, and then plans nothing.
func (l *lab) expectSettles(blocks ...string) {
	l.t.Helper()
	l.expectNoWarning(l.configure(blocks...).Apply())
	l.expectPlanned()
}
