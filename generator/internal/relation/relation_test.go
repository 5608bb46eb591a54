package relation_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/relation"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const (
	text    = "{type: string}"
	integer = "{type: integer}"
	texts   = "{type: array, items: {type: string}}"
	textID  = "id: {type: string, readOnly: true}, name: {type: string}"
	intID   = "id: {type: integer, readOnly: true}"
)

// resource is created at the path of its objects, without the last parameter.
type resource struct{ name, path, properties, mapping string }

func build(t *testing.T, resources []resource) *model.Provider {
	spec := "openapi: 3.0.3\ninfo: {title: t, version: '1'}\npaths:\n"
	mapping := "version: 1\nprovider: {name: demo}\nresources:\n"
	operation := func(method, path, rest string) string {
		var params []string
		for _, name := range regexp.MustCompile(`{(\w+)}`).FindAllStringSubmatch(path, -1) {
			params = append(params, "{name: "+name[1]+", in: path, required: true, schema: {type: string}}")
		}
		return fmt.Sprintf("  %q: {%s: {parameters: [%s], %s}}\n", path, method, strings.Join(params, ", "), rest)
	}
	for _, r := range resources {
		content := "content: {application/json: {schema: {type: object, properties: {" + r.properties + "}}}}"
		answer := "responses: {'200': {description: ok, " + content + "}}"
		collection := r.path[:strings.LastIndex(r.path, "/")]
		spec += operation("post", collection, "requestBody: {"+content+"}, "+answer) + operation("get", r.path, answer)
		mapping += fmt.Sprintf("  %s: {create: {path: %q, method: POST}, read: {path: %q, method: GET}, %s}\n", r.name, collection, r.path, r.mapping)
	}
	dir := t.TempDir()
	for name, content := range map[string]string{"openapi.yaml": spec, "mapping.yaml": mapping} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	in, err := generate.Load(filepath.Join(dir, "mapping.yaml"), "", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	return in.Model
}

// Each case expects the references of its last resource.
func TestOf(t *testing.T) {
	for name, c := range map[string]struct {
		resources []resource
		want      string
	}{
		"names": {[]resource{
			{"flow", "/flows/{id}", textID, ""}, {"security_group", "/groups/{id}", textID, ""}, {"zone", "/zones/{id}", textID, ""},
			{"run", "/runs/{id}", textID + ", flowId: " + text + ", source_flow_name: " + text + ", security_group_ids: " + texts +
				", zone: {type: object, properties: {id: " + text + "}}, zones: {type: array, items: {type: object, properties: {id: " + text + "}}}", ""},
		}, "flow_id=flow.id security_group_ids=security_group.id source_flow_name=flow.name zone.id=zone.id zones.id=zone.id"},
		"no guess": {[]resource{
			{"flow", "/flows/{id}", textID, ""}, {"a_key", "/a/keys/{id}", textID, ""}, {"b_key", "/b/keys/{id}", textID, ""},
			{"run", "/runs/{id}", textID + ", flow_id: " + integer + ", flow: " + text + ", external_flow_id: " + text + ", key_id: " + text + ", parent_run_id: " + text, ""},
		}, ""},
		"a bare noun": {[]resource{
			{"site", "/sites/{id}", intID, ""}, {"port", "/ports/{id}", intID, ""},
			{"rack", "/racks/{id}", intID + ", site: " + integer + ", port: {type: integer, maximum: 65535}", ""},
		}, "site=site.id"},
		"a shared prefix": {[]resource{
			{"dns_zone", "/dns/zones/{id}", textID, ""}, {"net_zone", "/net/zones/{id}", textID, ""},
			{"dns_record", "/dns/records/{id}", textID + ", zone_id: " + text, ""},
		}, "zone_id=dns_zone.id"},
		"shared parents": {[]resource{
			{"org", "/orgs/{name}", "name: " + text, ""}, {"org_label", "/orgs/{org}/labels/{id}", textID, ""}, {"repo_label", "/repos/{repo}/labels/{id}", textID, ""},
			{"issue", "/orgs/{org}/issues/{id}", textID + ", label_ids: " + texts, ""},
		}, "label_ids=org_label.id org=org.name"},
		"two parameters": {[]resource{
			{"repository", "/repos/{owner}/{name}", "name: " + text, ""}, {"hook", "/repos/{owner}/{repo}/hooks/{id}", textID, ""},
		}, "owner=repository.owner repo=repository.name"},
		"a mount": {[]resource{
			{"mount", "/mounts/{path}", "path: " + text, ""}, {"role", "/auth/{approle_mount_path}/roles/{id}", textID, ""},
		}, ""},
		"an association": {[]resource{
			{"bucket", "/buckets/{id}", textID, ""}, {"key", "/keys/{accessKeyId}", "accessKeyId: {type: string, readOnly: true}", ""},
			{"grant", "/grants/{bucketId}/{accessKeyId}", "accessKeyId: " + text + ", bucketId: " + text, ""},
		}, "access_key_id=key.access_key_id bucket_id=bucket.id"},
		"an association that is called after its member": {[]resource{
			{"group", "/groups/{id}", textID, ""}, {"robot", "/robots/{id}", textID, ""},
			{"group_robot", "/groups/{group_id}/robots/{robot_id}", "robot_id: " + text, ""},
		}, "group_id=group.id robot_id=robot.id"},
		"its own id": {[]resource{
			{"user", "/users/{id}", textID, ""}, {"db_user", "/db/users/{user_id}", "user_id: " + text, ""},
		}, ""},
		"declared": {[]resource{
			{"shelf", "/shelves/{id}", textID, ""},
			{"book", "/books/{place}/{id}", textID, "parent: {resource: shelf}"},
		}, "place=shelf.id"},
	} {
		t.Run(name, func(t *testing.T) {
			p := build(t, c.resources)
			var got []string
			for _, found := range relation.Of(p, p.Resource(c.resources[len(c.resources)-1].name)) {
				got = append(got, found.Path+"="+found.Resource+"."+found.Attribute)
			}
			slices.Sort(got)
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestReferenceOfTheMapping(t *testing.T) {
	p := build(t, []resource{{"shelf", "/shelves/{id}", textID, ""}, {"book", "/books/{id}", textID + ", home: " + text, ""}})
	book := p.Resource("book")
	home := slices.IndexFunc(book.Attributes, func(a *model.Attribute) bool { return a.Name == "home" })
	book.Attributes[home].Reference = &decl.Reference{Resource: "shelf"}
	want := []relation.Reference{{Path: "home", Resource: "shelf", Attribute: "id"}}
	if got := relation.Of(p, book); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
