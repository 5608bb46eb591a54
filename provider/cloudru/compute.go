package cloudru

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine"
)

func disk(r *engine.Resource) {
	// The vendor's example sets both id and name, and nothing says what the API makes of the two together.
	r.OnWrite(func(write engine.Write) error {
		for _, choice := range []string{"availability_zone", "disk_type"} {
			if write.Body[choice+"_id"] != nil {
				delete(write.Body, choice+"_name")
			}
		}
		return nil
	})

	// Nothing says that PUT keeps what it omits, and it takes the tags in another form than reads give.
	r.Steps.Update = func(ctx context.Context, step *engine.Step) error {
		tags, _ := step.Current["tags"].([]any)
		var ids []any
		for _, tag := range tags {
			properties, _ := tag.(engine.Document)
			ids = append(ids, properties["id"])
		}
		if ids != nil {
			step.Body["tag_ids"] = ids
		}
		_, err := step.Default(ctx)
		return err
	}
}

// filterForms matches name=TEXT, with or without quotes, and a bare word.
var filterForms = regexp.MustCompile(`^\s*(?:name\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s="']+))|([^\s="']*))\s*$`)

// filterByName applies a collection's filter, which the REST API lacks.
func filterByName(d *engine.DataSource) {
	filter := d.Text("filter")
	d.Validate(func(config engine.Values) error {
		if !filterForms.MatchString(filter.Of(config)) {
			return errors.New("filter must be name=TEXT or a bare word; to choose by anything else, use a for expression")
		}
		return nil
	})
	d.Filter(func(config engine.Values, item engine.Document) bool {
		name, _ := item["name"].(string)
		parts := filterForms.FindStringSubmatch(filter.Of(config))
		if parts == nil {
			return false
		}
		if exact := parts[1] + parts[2] + parts[3]; exact != "" {
			return name == exact
		}
		return strings.Contains(strings.ToLower(name), strings.ToLower(parts[4]))
	})
}
