package resources

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// description opens a resource's page. A schema's that is only a name gives way to the tag's.
func (r *resourceScope) description() string {
	own := cmp.Or(describedBy(r.views.Read), describedBy(r.views.Create))
	if byTag := describedByTag(r.Resource); byTag != "" && !isSentence(own) {
		return usualDescription(r.Resource) + " " + byTag
	}
	return cmp.Or(own, usualDescription(r.Resource))
}

func describedBy(s *api.Schema) string {
	if s == nil {
		return ""
	}
	return s.Description
}

func isSentence(text string) bool { return len(strings.Fields(text)) > 4 }

// aboutCalls matches a paragraph that is a badge or a heading, or is about the API's operations and not its objects.
var aboutCalls = regexp.MustCompile(`(?i)^([[!#<]|(manage|create|list|view|operations|endpoints|apis?|methods|calls|use)\b)|\b(endpoints?|these calls|this api)\b`)

// describedByTag takes the first paragraph of a tag that is named after the resource.
func describedByTag(r *model.Resource) string {
	if r.Create == nil {
		return ""
	}
	for _, tag := range r.Create.API.Tags {
		paragraph, _, _ := strings.Cut(strings.TrimSpace(tag.Description), "\n\n")
		noun := shape.Singular(shape.Snake(tag.Name))
		if strings.HasSuffix("_"+shape.Singular(r.Name), "_"+noun) && isSentence(paragraph) && !aboutCalls.MatchString(paragraph) {
			return paragraph
		}
	}
	return ""
}

// usualDescription makes no singular of a name, since one such as "redis" only looks like a plural.
func usualDescription(r *model.Resource) string {
	words := strings.ReplaceAll(r.Name, "_", " ")
	if shape.Singular(r.Name) != r.Name {
		return "Manages " + words + "."
	}
	return "Manages one " + words + "."
}
