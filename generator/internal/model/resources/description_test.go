package resources

import "testing"

func TestTheCreateNamesTheObject(t *testing.T) {
	for _, c := range []struct{ name, about, want string }{
		{"db_kafka", "[BETA] Create a managed Kafka service", "Manages a managed Kafka service."},
		{"ssh_key", "Import SSH key", "Manages an SSH key."},
		{"user", "Creates a new user account. Only admins may.", "Manages a user account."},
		{"group_rule", "Create rule", ""},
		{"project_rule", "Add an immutable rule to the current project", "Manages an immutable rule."},
		{"reverse_dns", "Update/Create the DNS record for an instance", "Manages the DNS record for an instance."},
		{"settings", "Modify system settings.", "Manages system settings."},
		{"override", "Create a new or update a customer override", "Manages a customer override."},
		{"disk", "Create a task", ""},
		{"disk", "Copy a disk", ""},
		{"disk", "Create a <b>disk</b>", ""},
	} {
		if got := managed(c.name, c.about); got != c.want {
			t.Errorf("%q gives %q, want %q", c.about, got, c.want)
		}
	}
}

func TestTextAboutAMessageOpensNoPage(t *testing.T) {
	for text, want := range map[string]bool{
		"Pool serializer for post bodies": true, "Union type for requests creating a rule": true, "Schema for updating the content of a note": true,
		"A schema says which columns a table has": false, "A serializer turns events into bytes": false,
	} {
		if got := aboutMessages.MatchString(text); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
