package nubes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/tfsmith/tfsmith/generated/nubes/client"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// check finds what it can before the first write, because a failed create strands its name.
func (v visit) check(ctx context.Context) error {
	form, err := v.defaultForm(ctx, v.createOperation)
	if err != nil {
		return fmt.Errorf("reading the service's catalogue: %w", err)
	}
	var problems []error
	for _, a := range v.parameters {
		given := a.in(v.Body)
		if given == nil {
			continue
		}
		problem := cmp.Or(v.checkLimits(a, asText(given)), v.checkNeeds(a, given))
		if problem == "" && a.Send&engine.OnCreate != 0 {
			problem = cmp.Or(checkPlace(a, given, form), v.checkLive(ctx, a, asText(given)))
		}
		if problem != "" {
			problems = append(problems, errors.New(a.path+" "+problem))
		}
	}
	return errors.Join(problems...)
}

const notInCatalogue = "has no parameter in the service's catalogue, which must have changed; the provider's mapping needs an update"

func checkPlace(a parameter, given any, form []client.Parameter) (problem string) {
	i, grouped := placeOf(a, form)
	_, isObject := given.(engine.Document)
	switch allowed := a.Settings["group_one_of"]; {
	case i < 0:
		return notInCatalogue
	case grouped && allowed != "" && !slices.Contains(strings.Split(allowed, ","), asText(given)):
		return "must be one of " + strings.ReplaceAll(allowed, ",", ", ") + " in this catalogue"
	case !grouped && form[i].DataType == "map" && !isObject:
		return "must be a JSON object"
	}
	return ""
}

func (v visit) checkLimits(a parameter, text string) (problem string) {
	const resent = " for any change to this instance, since the API's modify takes every value again and has narrower limits than its create"
	switch updating := v.ID != ""; {
	case updating && above(a.Settings["modify_min"], text):
		return "must be at least " + a.Settings["modify_min"] + resent
	case updating && above(text, a.Settings["modify_max"]):
		return "must be at most " + a.Settings["modify_max"] + resent
	case above(text, v.planned(a.Settings["at_most"])):
		return "must not be above " + a.Settings["at_most"]
	}
	// A value that the update only repeats is the API's own, in whatever form.
	if (v.ID == "" || v.Changed(a.path)) && !a.form.MatchString(text) {
		return "must be " + a.Settings["form_is"]
	}
	return ""
}

func (v visit) checkNeeds(a parameter, given any) (problem string) {
	path, needed, _ := strings.Cut(a.Settings["needs"], "=")
	if other := v.planned(path); other != "" && other != needed && !sameAsText(given, parsed(a.Default)) {
		return "needs " + path + " to be " + needed
	}
	return ""
}

// planned is empty for a value that is unset or not known yet.
func (v visit) planned(path string) string {
	if i := slices.IndexFunc(v.parameters, func(a parameter) bool { return a.path == path }); i >= 0 {
		return asText(v.parameters[i].in(v.Body))
	}
	return ""
}

// above is false unless both are numbers.
func above(a, b string) bool {
	x, xErr := strconv.Atoi(a)
	y, yErr := strconv.Atoi(b)
	return xErr == nil && yErr == nil && x > y
}

func (v visit) checkLive(ctx context.Context, a parameter, text string) (problem string) {
	switch {
	case a.Settings["values_from"] == "realms":
		if realms, err := v.realms(ctx); err != nil {
			v.Warn("The realm could not be checked", err.Error())
		} else if len(realms) > 0 && !slices.Contains(realms, text) {
			return "must be one of the realms that the API lists: " + strings.Join(realms, ", ")
		}
	case a.Reference != nil && uuid.Validate(text) == nil:
		if target, err := v.instance(ctx, text); errors.Is(err, engine.ErrGone) {
			return "names an instance that is deleted or does not exist"
		} else if err == nil && string(target.ServiceId) != a.targetService {
			return "names an instance that is no nubes_" + a.Reference.Resource
		}
	}
	return ""
}

// checkParentsRun is not for the plan, since the same apply may resume them.
func (v visit) checkParentsRun(ctx context.Context) error {
	for _, a := range v.parameters {
		if id := asText(a.in(v.Body)); a.Settings["target"] == "running" && id != "" {
			if parent, err := v.instance(ctx, id); err == nil && phaseOf(parent) == "suspended" {
				return fmt.Errorf("%s names an instance that is suspended. Resume it first, in the web console or by adopting it", a.path)
			}
		}
	}
	return nil
}

func (v visit) realms(ctx context.Context) ([]string, error) {
	answer, err := engine.Decode[client.Realms](v.api.ListRealms(ctx, client.WithQuery(url.Values{"svcId": {v.serviceID}})))
	return strings.FieldsFunc(asText(answer.Results), func(r rune) bool { return strings.ContainsRune(`[]", `, r) }), err
}

func (v visit) defaultForm(ctx context.Context, operation string) ([]client.Parameter, error) {
	answer, err := engine.Decode[client.FormAnswer](v.api.GetForm(ctx, operation))
	if err != nil || answer.SvcOperation == nil {
		return nil, errors.Join(err, errors.New("the API gave no form"))
	}
	return answer.SvcOperation.CfsParams, nil
}
