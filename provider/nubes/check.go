package nubes

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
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
		if given := v.Body[a.Wire]; given != nil && a.Send&engine.OnCreate != 0 {
			if problem := v.checkParameter(ctx, a, given, form); problem != "" {
				problems = append(problems, errors.New(a.Name+" "+problem))
			}
		}
	}
	return errors.Join(problems...)
}

func (v visit) checkParameter(ctx context.Context, a engine.Attribute, given any, form []client.Parameter) (problem string) {
	i, grouped := placeOf(a, form)
	_, isObject := given.(engine.Document)
	text, allowed := asText(given), a.Settings["group_one_of"]
	switch {
	case i < 0:
		return "has no parameter in the service's catalogue, which must have changed; the provider's mapping needs an update"
	case grouped && allowed != "" && !slices.Contains(strings.Split(allowed, ","), text):
		return "must be one of " + strings.ReplaceAll(allowed, ",", ", ") + " in this catalogue"
	case !grouped && form[i].DataType == "map" && !isObject:
		return "must be a JSON object"
	case a.Settings["values_from"] == "realms":
		if realms, err := v.realms(ctx); err != nil {
			v.Warn("The realm could not be checked", err.Error())
		} else if len(realms) > 0 && !slices.Contains(realms, text) {
			return "must be one of the realms that the API lists: " + strings.Join(realms, ", ")
		}
	case a.Reference != nil && uuid.Validate(text) == nil:
		if _, err := v.instance(ctx, text); errors.Is(err, engine.ErrGone) {
			return "names an instance that is deleted or does not exist"
		}
	}
	return ""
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
