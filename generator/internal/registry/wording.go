package registry

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// sentence gives a line of plain words its capital and its full stop.
func sentence(text string) string {
	if !plainWords.MatchString(text) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

var plainWords = regexp.MustCompile(`^[A-Za-z][a-z]* [\w ,'()-]*[\w)]$`)

// listed writes names as code, with a conjunction before the last.
func listed(names []string, conjunction string) string {
	if len(names) < 2 {
		return "`" + strings.Join(names, "") + "`"
	}
	last := len(names) - 1
	return "`" + strings.Join(names[:last], "`, `") + "` " + conjunction + " `" + names[last] + "`"
}

// ruleSentence says a rule. That of a selection leads up to the list of its cases.
func ruleSentence(rule description.Rule) string {
	names := rule.Attributes
	switch rule.Kind {
	case description.ExactlyOneOf:
		return "Set exactly one of " + listed(names, "and") + "."
	case description.AtMostOneOf:
		return "Set at most one of " + listed(names, "and") + "."
	case description.AtLeastOneOf:
		return "Set at least one of " + listed(names, "and") + "."
	case description.Ascending:
		return "`" + names[0] + "` must not be greater than `" + strings.Join(names[1:], "`, which must not be greater than `") + "`."
	}
	return "The value of " + listed(names, "and") + " decides which argument must be set with it:"
}

func importSentence(r *description.Resource) string {
	var paths []string
	for _, part := range r.Identity {
		paths = append(paths, part.Attribute)
	}
	switch {
	case len(paths) == 0:
		return "There is only one such object, so any import id will do."
	case r.ImportTemplate != "":
		return "To import an existing object, give its import id in the form `" + r.ImportID + "`."
	case len(paths) > 1:
		return fmt.Sprintf("To import an existing object, give the values of %s in the form `%s`. If %s contains a slash, write that as `%%2F`.",
			listed(paths, "and"), r.ImportID, listed(paths[:len(paths)-1], "or"))
	}
	return "To import an existing object, give the value of its " + listed(paths, "") + " as the import id."
}

// timeLimit spells a default time limit, such as "1h30m".
func timeLimit(text string) string {
	left, err := time.ParseDuration(text)
	if err == nil && left == 0 {
		return "None"
	}
	var parts []string
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		if count := left / unit.length; count == 1 {
			parts = append(parts, "1 "+unit.name)
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", count, unit.name))
		}
		left %= unit.length
	}
	if err != nil || left != 0 {
		return text
	}
	return strings.Join(parts, " ")
}
