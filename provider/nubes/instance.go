package nubes

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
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
	case status(err) == http.StatusNotFound || found != nil && isDeleted(found):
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
	return !busy(instance) && (instance.IsCreated != nil && !*instance.IsCreated || phaseOf(instance) == notCreated)
}

var statusWords = regexp.MustCompile(`^deleted|not created|(not )?(running|suspended)`)

// phaseOf finds the status in a text that may say more. The first word counts, as in "suspended (was running)".
func phaseOf(instance *client.Instance) string {
	return statusWords.FindString(strings.ToLower(instance.ExplainedStatus))
}

func summary(instance *client.Instance) engine.Document {
	state, reason := phaseOf(instance), any(nil)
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
		value := liveValue(a, instance.State.Params)
		if a.Settings["only_in"] != "" {
			value = a.flag.Of(v.Values) // it is ours alone, and an import gets its default
		}
		if a.Settings["item_default"] != "" {
			value = a.asWritten(value, v.Values)
		}
		if value != nil {
			holderOf(a, document)[a.Wire] = value
		}
	}
	return document, nil
}

func holderOf(a parameter, document engine.Document) engine.Document {
	if a.object == "" {
		return document
	}
	members, exists := document[a.object].(engine.Document)
	if !exists {
		members = engine.Document{}
		document[a.object] = members
	}
	return members
}

// secret takes each of the forms that the answer has been said to have.
func (v visit) secret(ctx context.Context, field string) (string, error) {
	response, err := v.api.GetSecret(ctx, v.ID, field)
	if err != nil {
		return "", err
	}
	body, err := io.ReadAll(response.Body)
	secret := v.secretIn(parsed(string(body)))
	v.Conceal(secret)
	return secret, errors.Join(err, response.Body.Close())
}

func (s *service) secretIn(answer any) string {
	object, _ := answer.(engine.Document)
	if _, wrapped := object["value"].(string); s.secretsByName && !wrapped {
		return asText(answer) // any key may be a user's name
	}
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

var pages = engine.Listing{Items: engine.Path{"results"}, Style: engine.PageNumber, Param: "page", First: 1, SizeParam: "pageSize", Size: 100}

func (v visit) find(ctx context.Context, name string) (found []engine.Document, err error) {
	query := url.Values{"search": {name}, "serviceId": {v.serviceID}, "isDeleted": {"false"}, "isAuxiliary": {"false"}}
	instances, err := engine.ListAll[client.Instance](ctx, v.Step, pages, func(ctx context.Context) (*http.Response, error) {
		return v.api.ListInstances(ctx, client.WithQuery(query))
	})
	seen := map[string]bool{} // a new instance moves others to the next page
	for _, instance := range instances {
		if instance.ServiceId == json.Number(v.serviceID) && !isDeleted(&instance) && !seen[instance.InstanceUid] {
			found, seen[instance.InstanceUid] = append(found, summary(&instance)), true
		}
	}
	return found, err
}

func isDeleted(instance *client.Instance) bool {
	return instance.IsDeleted || phaseOf(instance) == "deleted"
}
