package nubes

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generated/nubes/client"
	"github.com/tfsmith/tfsmith/provider/engine"
)

const (
	nameProperty = "instance.name"
	notCreated   = "not created"
	consoleOnly  = "its create failed, so it holds the name and can be removed only in the web console"
)

func status(err error) int {
	if answer, ok := errors.AsType[*engine.APIError](err); ok && !answer.FromProxy() {
		return answer.Status
	}
	return 0
}

// instance returns engine.ErrGone for one that is deleted.
func (v visit) instance(ctx context.Context, id string) (*client.Instance, error) {
	answer, err := engine.Decode[client.InstanceAnswer](v.api.GetInstance(ctx, id))
	switch found := answer.Instance; {
	case status(err) == http.StatusNotFound || found != nil && (found.IsDeleted || strings.EqualFold(found.ExplainedStatus, "deleted")):
		return nil, engine.ErrGone
	case err != nil:
		return nil, err
	case found == nil:
		return nil, errors.New("the API's answer has no instance")
	case found.State == nil:
		found.State = &client.State{}
	}
	return answer.Instance, nil
}

func busy(instance *client.Instance) bool {
	return instance.OperationIsPending || instance.OperationIsInProgress
}

// stranded reports an instance that can be neither used nor destroyed.
func stranded(instance *client.Instance) bool {
	return !busy(instance) && (instance.IsCreated != nil && !*instance.IsCreated || strings.EqualFold(instance.ExplainedStatus, notCreated))
}

func summary(instance *client.Instance) engine.Document {
	state, reason := strings.ToLower(instance.ExplainedStatus), any(nil)
	switch {
	case busy(instance):
		state, reason = "busy", "an operation is pending or in progress"
	case stranded(instance):
		state, reason = notCreated, consoleOnly
	case state != "running" && state != "suspended":
		state, reason = "failed", "the API calls it "+strconv.Quote(instance.ExplainedStatus)
	}
	return engine.Document{"instance.uid": strings.ToLower(instance.InstanceUid), nameProperty: instance.DisplayName,
		"instance.status": state, "instance.reason": reason}
}

func (v visit) read(ctx context.Context) (engine.Document, error) {
	instance, err := v.instance(ctx, v.ID)
	if err != nil {
		return nil, err
	}
	if string(instance.ServiceId) != v.serviceID {
		return nil, fmt.Errorf("the instance belongs to service %s, and this resource to service %s; import it as another type", instance.ServiceId, v.serviceID)
	}
	fields, secrets := []any{}, engine.Document{}
	if vault := instance.State.Vault; vault != nil {
		for _, field := range vault.Fields {
			fields = append(fields, field)
			if secrets[field], err = v.secret(ctx, field); err != nil {
				return nil, fmt.Errorf("fetching the secret %q: %w", field, err)
			}
		}
	}
	document := summary(instance)
	document["instance.fields"], document["instance.secrets"] = fields, secrets
	document["instance.params"], document["instance.out"] = asTexts(v.withoutSecrets(instance.State.Params)), asTexts(instance.State.Out)
	for _, a := range v.parameters {
		document[a.Wire] = liveValue(a, instance.State.Params)
	}
	return document, nil
}

// secret takes each of the forms that the answer has been said to have.
func (v visit) secret(ctx context.Context, field string) (string, error) {
	response, err := v.api.GetSecret(ctx, v.ID, field)
	if err != nil {
		return "", err
	}
	body, err := io.ReadAll(response.Body)
	secret := secretIn(parsed(string(body)))
	v.Conceal(secret)
	return secret, errors.Join(err, response.Body.Close())
}

func secretIn(answer any) string {
	object, _ := answer.(engine.Document)
	for _, holder := range []any{object, object["data"], object["record"]} {
		members, _ := holder.(engine.Document)
		for _, key := range []string{"value", "secret", "password", "token"} {
			if members[key] != nil {
				return asText(members[key])
			}
		}
	}
	for _, only := range object {
		if len(object) == 1 {
			return asText(only)
		}
	}
	return asText(answer)
}

func (v visit) find(ctx context.Context, name string) ([]engine.Document, error) {
	const mostPages = 1000
	var found []engine.Document
	var seen []string
	query := url.Values{"search": {name}, "serviceId": {v.serviceID}, "isDeleted": {"false"}, "isAuxiliary": {"false"}, "pageSize": {"100"}}
	for page := 1; page <= mostPages; page++ {
		query.Set("page", strconv.Itoa(page))
		answer, err := engine.Decode[client.InstancePage](v.api.ListInstances(ctx, client.WithQuery(query)))
		if err != nil {
			return nil, err
		}
		before := len(seen)
		for _, instance := range answer.Results {
			if slices.Contains(seen, instance.InstanceUid) {
				continue
			}
			seen = append(seen, instance.InstanceUid)
			if instance.ServiceId == json.Number(v.serviceID) && !instance.IsDeleted && !strings.EqualFold(instance.ExplainedStatus, "deleted") {
				found = append(found, summary(&instance))
			}
		}
		if len(seen) == before {
			return found, nil
		}
	}
	return nil, errors.New("the list of instances has no end")
}
