package nubes

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generated/nubes/client"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// lastLook limits the read that decides what state keeps, after a timeout or an interrupt.
const lastLook = 15 * time.Second

func (v visit) create(ctx context.Context) error {
	if err := v.checkParentsRun(ctx); err != nil {
		return err
	}
	if err := v.reserve(ctx); err != nil {
		return err
	}
	err := v.operate(ctx, "create", "")
	if err == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLook)
	defer cancel()
	if instance, readErr := v.instance(ctx, v.ID); readErr == nil && stranded(instance) {
		v.Withhold()
		return fmt.Errorf("%w\n\nThe instance %s is left %q: %s", err, v.ID, notCreated, consoleOnly)
	}
	return err
}

// reserve takes the name. After a lost answer, only an instance that was never created can be ours.
func (v visit) reserve(ctx context.Context) error {
	service, _ := strconv.ParseInt(v.serviceID, 10, 64)
	found, err := v.CreateWith(ctx, func(ctx context.Context) (*http.Response, error) {
		return v.api.CreateInstance(ctx, client.NewInstance{ServiceId: service, DisplayName: v.name.Of(v.Values)})
	})
	switch {
	case err != nil:
		return err
	case found != nil && found["instance.status"] != notCreated:
		v.Withhold()
		return errors.New("the API's answer was lost, and another instance has taken the name since")
	}
	v.Created(strings.ToLower(v.ID))
	return nil
}

func (v visit) update(ctx context.Context) error {
	var operations []string
	if slices.ContainsFunc(v.parameters, v.modifies) {
		operations = append(operations, "modify")
	}
	for _, trigger := range v.triggers {
		if v.Changed(trigger.Name) {
			operations = append(operations, trigger.Settings["operation"])
		}
	}
	for _, name := range operations {
		if err := v.operateOffered(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (v visit) modifies(a parameter) bool {
	if adopting := !v.name.Known(v.State); adopting {
		return v.differs(a)
	}
	root, _, _ := strings.Cut(a.path, ".") // a group may be removed whole
	return v.Changed(root) && a.Send&engine.OnUpdate != 0
}

// differs compares a modifiable value with that of the instance being adopted, by the API's rule that 200 is "200".
func (v visit) differs(a parameter) bool {
	return a.Send&engine.OnUpdate != 0 && v.Changed(a.path) && !sameAsText(a.in(v.Body), a.in(v.Current))
}

func (v visit) suspend(ctx context.Context) error { return v.retire(ctx, "suspend") }
func (v visit) delete(ctx context.Context) error  { return v.retire(ctx, "delete") }

// retire lets go of an instance whose create turned out to fail after Terraform had stopped waiting.
func (v visit) retire(ctx context.Context, operation string) error {
	instance, err := v.idle(ctx)
	if err == nil && stranded(instance) {
		v.Warn("The instance still exists", fmt.Sprintf("%s is %q: %s.", v.ID, notCreated, consoleOnly))
		return engine.ErrGone
	}
	if err != nil {
		return err
	}
	return v.operateOffered(ctx, operation)
}

// resume refuses unless every required parameter of the create matches, modifiable ones too. The engine has compared the others.
func (v visit) resume(ctx context.Context) error {
	form, err := v.defaultForm(ctx, v.createOperation)
	if err != nil {
		return err
	}
	var different []string
	for _, a := range v.parameters {
		if i, _ := placeOf(a, form); i >= 0 && form[i].IsRequired && asText(a.in(v.Body)) != "" && v.differs(a) {
			different = append(different, a.path)
		}
	}
	if different != nil {
		return errors.New("it stays suspended, because it differs in " + strings.Join(different, ", ") +
			". Match the configuration to it, and change those once it is adopted")
	}
	return v.operateOffered(ctx, "resume")
}

func sameAsText(a, b any) bool {
	switch x := a.(type) {
	case engine.Document:
		y, _ := b.(engine.Document)
		return maps.EqualFunc(x, y, sameAsText)
	case []any:
		y, _ := b.([]any)
		return slices.EqualFunc(x, y, sameAsText)
	}
	return asText(a) == asText(b)
}
