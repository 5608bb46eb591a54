package nubes

import (
	"context"
	"errors"
	"fmt"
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
	var id string
	err := whileUnavailable(ctx, func() (err error) {
		id, err = v.reserve(ctx)
		return err
	})
	if err != nil {
		return err
	}
	v.Created(id)
	if err = v.operate(ctx, "create", ""); err == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLook)
	defer cancel()
	if instance, readErr := v.instance(ctx, id); readErr == nil && stranded(instance) {
		v.Withhold()
		return fmt.Errorf("%w\n\nThe instance %s is left %q: %s", err, id, notCreated, consoleOnly)
	}
	return err
}

// reserve takes the name. The engine has seen that it was free, so an instance
// that has it after a lost answer, and was never created, is ours.
func (v visit) reserve(ctx context.Context) (string, error) {
	service, _ := strconv.ParseInt(v.serviceID, 10, 64)
	name := v.name.Of(v.Values)
	id, err := newID(v.api.CreateInstance(ctx, client.NewInstance{ServiceId: service, DisplayName: name}))
	if err == nil || status(err)/100 == 4 {
		return id, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLook)
	defer cancel()
	found, findErr := v.find(ctx, name)
	found = slices.DeleteFunc(found, func(d engine.Document) bool { return d[nameProperty] != name })
	switch {
	case findErr != nil:
		return "", fmt.Errorf("%s\n\nAn instance may have taken the name. If the web console shows one as %q, remove it there", err.Error(), notCreated)
	case len(found) == 1 && found[0]["instance.status"] == notCreated:
		return asText(found[0]["instance.uid"]), nil
	}
	return "", err
}

func (v visit) update(ctx context.Context) error {
	var operations []string
	if slices.ContainsFunc(v.parameters, func(a engine.Attribute) bool { return v.Changed(a.Name) && a.Send&engine.OnUpdate != 0 }) {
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

// resume refuses unless every required parameter of the create matches, modifiable ones too.
func (v visit) resume(ctx context.Context) error {
	form, err := v.defaultForm(ctx, v.createOperation)
	if err != nil {
		return err
	}
	var different []string
	for _, a := range v.parameters {
		wanted := v.Body[a.Wire]
		if i, _ := placeOf(a, form); i >= 0 && form[i].IsRequired && asText(wanted) != "" && !sameAsText(wanted, v.Current[a.Wire]) {
			different = append(different, a.Name)
		}
	}
	if different != nil {
		return errors.New("it stays suspended, because it differs in " + strings.Join(different, ", ") +
			". Match the configuration to it, and change those once it is adopted")
	}
	return v.operateOffered(ctx, "resume")
}

func sameAsText(a, b any) bool {
	x, nested := a.(engine.Document)
	if y, _ := b.(engine.Document); nested {
		return asText(asTexts(x)) == asText(asTexts(y))
	}
	return asText(a) == asText(b)
}
