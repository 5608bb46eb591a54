package transport

import (
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

var entityTag = regexp.MustCompile(`^(W/)?"[^"\s]*"$`)

// tagsInBody are the places at which OData and SCIM repeat an object's entity tag.
var tagsInBody = [][]string{{"@odata.etag"}, {"odata.etag"}, {"d", "__metadata", "etag"}, {"meta", "version"}}

// ETag is the entity tag of what the answer shows, or empty.
func (a Answer) ETag() string {
	tag := a.Header.Get("ETag")
	// A proxy that compresses marks the tag, and the application behind it knows only its own.
	if own, isMarked := strings.CutSuffix(tag, `-gzip"`); isMarked && a.wasCompressed {
		return own + `"`
	}
	for _, place := range tagsInBody {
		if text, _ := jsonv.Find(a.Body, place).(string); tag == "" && entityTag.MatchString(text) {
			return text
		}
	}
	return tag
}
