package verify

// RuleNames lists the table, so that a rule without a test is noticed.
func RuleNames() (names []string) {
	for _, r := range rules {
		names = append(names, r.name)
	}
	return names
}
