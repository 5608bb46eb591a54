package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Status is what a mapping says of the values of a resource's status.
type Status struct {
	// Resource is a name without the provider's prefix, and Attribute a path in it.
	Resource, Attribute string
	Classified          []string
	Run                 bool
}

// FindUnclassified reports the new values of enums to which a status, a run or a rule gives no meaning.
func (r *Report) FindUnclassified(before, after *description.Provider, statuses []Status) {
	for _, status := range statuses {
		remedy := "Create and destroy wait until they time out on such a value, so list it under status.ready, failed, suspended or gone, unless it passes by itself"
		if status.Run {
			remedy = "A run counts as still going with such a value, so if it ends one, list it under run.succeeded or status.failed"
		}
		gained := gainedValues(before.Find(description.ResourceKind, status.Resource), after.Find(description.ResourceKind, status.Resource), status.Attribute)
		r.unclassified("resource "+after.Name+"_"+status.Resource, status.Attribute, withoutFolded(gained, status.Classified), remedy)
	}
	for _, kind := range description.Kinds() {
		for _, block := range after.Blocks(kind) {
			for _, rule := range block.Rules {
				if rule.Kind != description.Selects {
					continue
				}
				gained := gainedValues(before.Find(kind, block.Name), block, rule.Attributes[0])
				r.unclassified(string(kind)+" "+after.TypeName(block), rule.Attributes[0], without(gained, slices.Collect(maps.Keys(rule.Cases))),
					"The rule that selects by it requires nothing for such a value, so add it to the rule's cases if it needs an argument")
			}
		}
	}
}

// Task is what a spec and a mapping say of the states of one task.
type Task struct {
	// Poll is the route that reads the task, and State a body path.
	Poll, State        string
	States, Classified []string
}

func (t Task) key() string { return t.Poll + " " + t.State }

// StatesOf is what a snapshot keeps of tasks.
func StatesOf(tasks []Task) map[string][]string {
	states := map[string][]string{}
	for _, task := range tasks {
		states[task.key()] = task.States
	}
	return states
}

// FindUnclassifiedStates reports the new states of tasks that end none.
func (r *Report) FindUnclassifiedStates(before map[string][]string, tasks []Task) {
	for _, task := range tasks {
		if known := before[task.key()]; known != nil {
			r.unclassified("the task at "+task.Poll, task.State, withoutFolded(without(task.States, known), task.Classified),
				"A task counts as still running with such a value, so if it ends one, list it under task.succeeded or task.failed")
		}
	}
}

func withoutFolded(values, classified []string) []string {
	return slices.DeleteFunc(values, func(value string) bool {
		return slices.ContainsFunc(classified, func(known string) bool { return strings.EqualFold(known, value) })
	})
}

// unclassified gives each notice once, though many writes share a task.
func (r *Report) unclassified(block, attribute string, values []string, remedy string) {
	notice := fmt.Sprintf("%s: %s can now be %s. %s.", block, attribute, strings.Join(values, ", "), remedy)
	if len(values) > 0 && !slices.Contains(r.Unclassified, notice) {
		r.Unclassified = append(r.Unclassified, notice)
	}
}

// gainedValues is empty for an attribute that is new itself.
func gainedValues(before, after *description.Block, path string) []string {
	if before == nil || after == nil {
		return nil
	}
	a := after.Attributes.Find(path)
	if a == nil {
		return nil
	}
	old := predecessor(a, siblings(before, path), siblings(after, path))
	if old == nil {
		return nil
	}
	return without(a.Limits.OneOf, old.Limits.OneOf)
}

// siblings lists the attributes at the level of a path.
func siblings(block *description.Block, path string) description.Attributes {
	end := strings.LastIndex(path, ".")
	if end < 0 {
		return block.Attributes
	}
	if holder := block.Attributes.Find(path[:end]); holder != nil {
		return holder.Innermost().Attributes
	}
	return nil
}
