package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// status is an object's own. Writes wait on it only if it has ready values.
type status struct {
	attribute, reason              []string
	ready, failed, suspended, gone []string
	doubt                          string
}

// meaning is what the words of a status value say.
type meaning uint8

const (
	unknown meaning = iota
	// unset is the zero value of an enum.
	unset
	ready
	// begun is ready only where nothing better follows.
	begun
	// passing ends by itself, and pending may wait for a person.
	passing
	pending
	suspended
	failed
	gone
)

var (
	failedWords = strings.Fields("failed failure error errored timeout timedout canceled cancelled aborted")
	brokenWords = append(strings.Fields("invalid broken crashed rejected faulted"), failedWords...)
	goneWords   = strings.Fields("deleted destroyed terminated removed purged")
	steadyWords = strings.Fields("ready active running available enabled online succeeded success successful healthy provisioned ok completed " +
		"complete done serving existing deployed live started stable attached detached bound issued verified established inuse")
	restingWords = strings.Fields("stopped paused suspended disabled inactive off poweroff shutoff halted hibernated archived offline deactivated locked expired")
	// startingWords are those of an object that is being made or changed.
	startingWords = strings.Fields("new build creating provisioning starting building initializing initialising reconciling rebuilding updating " +
		"deploying preparing launching booting allocating configuring installing activating scaling progress inprogress")
	pendingWords = strings.Fields("pending queued enqueued scheduled requested accepted notready not waiting")
)

func meaningOf(value string) meaning {
	words := shape.Words(value)
	ends := func(list []string) bool {
		return slices.Contains(list, shape.Last(words)) || slices.Contains(list, shape.Fold(value))
	}
	underWay := slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "ing") && !slices.Contains(steadyWords, word) })
	switch {
	case ends([]string{"unknown", "unspecified"}):
		return unset
	case shape.AnyOf(words, brokenWords):
		return failed
	case shape.AnyOf(words, startingWords):
		return passing
	case shape.AnyOf(words, pendingWords) || underWay:
		return pending
	case ends(goneWords):
		return gone
	case shape.AnyOf(words, restingWords):
		return suspended
	case ends(steadyWords) || shape.Fold(value) == "up":
		return ready
	case shape.Last(words) == "created":
		return begun
	}
	return unknown
}

// meanings groups values. A prefix that all share, as in BUILD_STATE_READY, says nothing.
func meanings(values []string) map[meaning][]string {
	prefix := values[0][:strings.LastIndex(values[0], "_")+1]
	for prefix != "" && (len(values) == 1 || slices.ContainsFunc(values, func(value string) bool { return !strings.HasPrefix(value, prefix) })) {
		prefix = prefix[:strings.LastIndex(prefix[:len(prefix)-1], "_")+1]
	}
	groups := map[meaning][]string{}
	for _, value := range values {
		m := meaningOf(strings.TrimPrefix(value, prefix))
		groups[m] = append(groups[m], value)
	}
	if groups[ready] == nil {
		groups[ready] = groups[begun]
	} else {
		groups[unknown] = append(groups[unknown], groups[begun]...)
	}
	return groups
}

// valuePatterns find the values that a description names, the surest first.
var valuePatterns = []*regexp.Regexp{
	regexp.MustCompile("[`\"']([A-Za-z][\\w-]*)[`\"']"),
	regexp.MustCompile(`(?m)^\s*[-*]\s+\**([A-Za-z][\w-]*)`),
	regexp.MustCompile(`\b([A-Z][A-Z_]+)\b`),
	regexp.MustCompile(`(?:(?i:one of|either|can be|values are):?|[:,(|]|\bor|\band)\s*([A-Za-z][\w-]*)`),
}

func describedValues(description string) []string {
	description = strings.NewReplacer(", or ", ", ", ", and ", ", ", ": one of", " one of").Replace(description)
	for _, pattern := range valuePatterns {
		var values []string
		known := 0
		for _, match := range pattern.FindAllStringSubmatch(description, -1) {
			if !slices.Contains(values, match[1]) {
				values = append(values, match[1])
				known += min(1, int(meaningOf(match[1])))
			}
		}
		if known >= 2 {
			return values
		}
	}
	return nil
}

// statusAttributes finds computed statuses, the outer ones first.
func statusAttributes(attributes []*model.Attribute, inStatus bool, noun string) (found []*model.Attribute) {
	var nested []*model.Attribute
	for _, a := range attributes {
		own := strings.TrimPrefix(shape.Fold(a.Wire), shape.Fold(noun))
		isStatus := shape.StatusProperty(a.Wire) || shape.StatusProperty(own) || own == "provisioningstatus" || own == "lifecyclestatus"
		switch {
		case a.Unread:
		case a.Type == decl.String && !a.Input() && (isStatus || inStatus && slices.Contains([]string{"value", "code", "name", "current"}, own)):
			found = append(found, a)
		case a.Type == decl.Object && (isStatus || slices.Contains([]string{"properties", "metadata", "attributes", "lifecycle"}, own)):
			nested = append(nested, statusAttributes(a.Attributes, isStatus, noun)...)
		}
	}
	return append(found, nested...)
}

// findStatus prefers a status that writes can wait on to one that is only in doubt.
func findStatus(r *model.Resource) (found *status) {
	for _, a := range statusAttributes(r.Attributes, false, shape.Noun(r.Read.Path)) {
		s := classify(a)
		if s != nil && s.ready != nil {
			s.reason = reasonBeside(r, s.attribute)
			return s
		}
		if found == nil {
			found = s
		}
	}
	return found
}

// classify returns nil for a status whose values are all at rest.
func classify(a *model.Attribute) *status {
	s := &status{attribute: a.PropertyPath()}
	values, name := a.Limits.OneOf, strings.Join(s.attribute, ".")
	if len(values) == 0 && a.Schema != nil {
		values = enumOf(a.Schema)
	}
	if len(values) == 0 {
		values, s.doubt = describedValues(a.Description), "these values come from the description of "+name+"; see that the API spells them so."
	}
	const remedy = ", so writes do not wait. If objects take time to become ready, add status with its attribute and its ready values."
	if values == nil {
		s.doubt = "the spec does not list the values of " + name + remedy
		return s
	}
	groups := meanings(values)
	switch {
	case groups[passing] == nil && groups[pending] == nil && groups[unknown] == nil:
		return nil
	case groups[ready] == nil:
		s.doubt = "no value of " + name + " is known to mean ready (" + strings.Join(values, ", ") + ")" + remedy
		return s
	case !settlesByItself(groups):
		s.doubt = name + " may or may not leave " + strings.Join(slices.Concat(groups[passing], groups[pending], groups[unknown]), " or ") + " by itself" + remedy
		return s
	case groups[unknown] != nil:
		s.doubt = "writes wait while " + name + " is " + strings.Join(groups[unknown], " or ") + ". If an object can stay so, add the value to one of these lists."
	}
	s.ready, s.failed, s.suspended, s.gone = groups[ready], groups[failed], groups[suspended], groups[gone]
	return s
}

// settlesByItself doubts "new" and "pending", which may wait for a person, unless they lead either to a failure or to an object in service.
func settlesByItself(groups map[meaning][]string) bool {
	isNew := func(value string) bool { return shape.EndsIn(value, []string{"new"}) }
	if len(slices.DeleteFunc(slices.Clone(groups[passing]), isNew)) > 0 {
		return true
	}
	inService := len(having(groups[ready], succeededWords)) < len(groups[ready])
	return inService && (groups[passing] != nil || groups[pending] != nil && groups[failed] != nil)
}

func reasonBeside(r *model.Resource, path []string) []string {
	siblings := r.Attributes
	for _, name := range path[:len(path)-1] {
		if i := slices.IndexFunc(siblings, func(a *model.Attribute) bool { return shape.Last(a.PropertyPath()) == name }); i >= 0 {
			siblings = siblings[i].Attributes
		}
	}
	own := shape.Fold(shape.Last(path))
	names := []string{own + "reason", own + "message", "errormessage", "failurereason"}
	if len(path) > 1 {
		names = append(names, "reason", "message")
	}
	for _, a := range siblings {
		if a.Type == decl.String && !a.Input() && slices.Contains(names, shape.Fold(a.Wire)) {
			return a.PropertyPath()
		}
	}
	return nil
}
