package nubes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generated/nubes/client"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// idle waits until the instance has no operation under way, since it runs one at a time.
func (v visit) idle(ctx context.Context) (instance *client.Instance, err error) {
	err = v.Wait(ctx, func() (bool, error) {
		instance, err = v.instance(ctx, v.ID)
		return errors.Is(err, engine.ErrGone) || err == nil && !busy(instance), err
	})
	return instance, err
}

func (v visit) operateOffered(ctx context.Context, name string) error {
	instance, err := v.idle(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(instance.AvailableOperations, func(o client.Offer) bool { return strings.EqualFold(o.Operation, name) })
	if i < 0 {
		remedy := "Resume it first, in the web console or by adopting it"
		if name == "delete" && phaseOf(instance) == "running" {
			remedy = "Apply delete_on_destroy = false, so that destroy suspends it, and delete it in the web console 14 days later"
		}
		return fmt.Errorf("the instance is %q, and does not offer %s. %s", instance.ExplainedStatus, name, remedy)
	}
	return v.operate(ctx, name, instance.AvailableOperations[i].SvcOperationId)
}

// operate opens an operation, fills it in, runs it and waits for its end. A create has no offer.
func (v visit) operate(ctx context.Context, name string, offer json.Number) error {
	request := client.NewOperation{InstanceUid: v.ID, Operation: name}
	if offer != "" {
		request.SvcOperationId = &offer
	}
	// Nothing changes until the operation is run, and giving up would strand a new instance's name.
	id, err := newID(v.api.OpenOperation(v.Repeatable(ctx), request))
	if err == nil && (!slices.Contains([]string{"suspend", "resume", "delete"}, name) || v.flagsOf(name) != nil) {
		err = v.fill(ctx, id, name, offer)
	}
	if err == nil {
		err = v.run(ctx, id)
	}
	if err == nil {
		err = v.await(ctx, id)
	}
	if answer, ok := errors.AsType[*engine.APIError](err); ok {
		answer.Message = v.scrubbed(answer.Message)
	}
	if err != nil {
		return fmt.Errorf("the operation %s failed: %w", name, err)
	}
	return nil
}

func (v visit) fill(ctx context.Context, id, name string, offer json.Number) error {
	var form []client.Parameter
	operation, err := v.operation(ctx, id, "cfsParams")
	if err == nil {
		form = operation.CfsParams
	} else if form, err = v.defaultForm(ctx, cmp.Or(string(offer), v.createOperation)); err != nil { // some instances cannot give their form
		return err
	}
	var live map[string]any
	if name != "create" {
		instance, err := v.instance(ctx, v.ID)
		if err != nil {
			return err
		}
		live = map[string]any{}
		maps.Copy(live, instance.State.Params)
	}
	// Without its flag, a delete would do what the form's default says.
	for _, a := range v.flagsOf(name) {
		if i, _ := placeOf(a, form); i < 0 {
			return errors.New(a.path + " " + notInCatalogue)
		}
	}
	if err := v.set(ctx, id, form, v.filled(name, form, live)); err != nil || name != "create" && name != "modify" {
		return err
	}
	return ended(v.api.ValidateOperation(ctx, id))
}

func (s *service) flagsOf(operation string) (flags []parameter) {
	for _, a := range s.parameters {
		if a.Settings["only_in"] == operation {
			flags = append(flags, a)
		}
	}
	return flags
}

func (v visit) set(ctx context.Context, id string, form []client.Parameter, values []any) error {
	for i, p := range form {
		if value := typed(p.DataType, p.DataDescriptor, values[i]); value != nil {
			request := client.ParameterValue{InstanceOperationUid: id, SvcOperationCfsParamId: p.SvcOperationCfsParamId, ParamValue: asText(value)}
			if err := ended(v.api.SetParameter(v.Repeatable(ctx), request)); err != nil {
				return err
			}
		}
	}
	return nil
}

// run asks again after a 503, once it has seen that the operation did not start.
func (v visit) run(ctx context.Context, id string) (err error) {
	for range 4 {
		err = v.runOnce(ctx, id)
		if answer, ok := errors.AsType[*engine.APIError](err); !ok || answer.Status != http.StatusServiceUnavailable {
			break
		}
	}
	return err
}

// runOnce never repeats a request that may have started the operation; it looks instead.
func (v visit) runOnce(ctx context.Context, id string) error {
	err := v.Wait(ctx, func() (bool, error) {
		err := ended(v.api.RunOperation(ctx, id))
		if status(err) == http.StatusUnprocessableEntity && strings.Contains(err.Error(), "Concurrent operations") {
			return false, nil
		}
		return true, err
	})
	if err == nil || status(err)/100 == 4 || ctx.Err() != nil {
		return err
	}
	const patience = 4 * time.Second
	asked := time.Now()
	return v.Wait(ctx, func() (bool, error) {
		if o, _ := v.operation(ctx, id, progress); o != nil && (o.IsPending || o.IsInProgress || finished(o)) {
			return true, nil
		}
		return time.Since(asked) > patience, err
	})
}

const progress = "dtFinish,isSuccessful,errorLog,isInProgress,isPending"

func finished(o *client.Operation) bool { return o.DtFinish != nil && *o.DtFinish != "" }

// await finds a failure inside a 200.
func (v visit) await(ctx context.Context, id string) error {
	return v.Wait(ctx, func() (bool, error) {
		o, err := v.operation(ctx, id, progress)
		switch {
		case err != nil || !finished(o):
			return false, err
		case o.IsSuccessful != nil && *o.IsSuccessful:
			return true, nil
		case o.ErrorLog == nil || *o.ErrorLog == "":
			return true, errors.New("the API gives no reason")
		}
		return true, errors.New(v.scrubbed(html.UnescapeString(*o.ErrorLog)))
	})
}

func (v visit) operation(ctx context.Context, id, fields string) (*client.Operation, error) {
	answer, err := engine.Decode[client.OperationAnswer](v.api.GetOperation(ctx, id, client.WithQuery(url.Values{"fields": {fields}})))
	if err == nil && answer.InstanceOperation == nil {
		err = errors.New("the API's answer has no operation")
	}
	return answer.InstanceOperation, err
}

// ended is for a call whose answer says nothing.
func ended(response *http.Response, err error) error {
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func newID(response *http.Response, err error) (string, error) {
	if err := ended(response, err); err != nil {
		return "", err
	}
	location, err := response.Location()
	if err != nil {
		return "", fmt.Errorf("the API did not give the new id: %w", err)
	}
	return strings.ToLower(path.Base(location.Path)), nil
}
