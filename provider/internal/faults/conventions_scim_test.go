package faults

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// listsAsSCIM gives two a page, counts from 1, and leaves Resources out of an empty page.
func listsAsSCIM(l *lab, collection string) {
	l.api.On("GET "+collection+"$", func(r request, _ func() answer) answer {
		all := l.api.List(collection)
		start, _ := strconv.Atoi(queryOf(r).Get("startIndex")) // anything below 1 is 1
		page := object{"schemas": []string{"urn:ietf:params:scim:api:messages:2.0:ListResponse"}, "totalResults": len(all)}
		if rest := all[min(max(start, 1)-1, len(all)):]; len(rest) > 0 {
			page["Resources"] = rest[:min(2, len(rest))]
		}
		return success(page)
	})
}

func scimStartIndex(l *lab) {
	listsAsSCIM(l, "/Users")
	for i := 1; i <= 4; i++ {
		l.api.Put(fmt.Sprint("/Users/u", i), object{"id": fmt.Sprint("u", i), "displayName": fmt.Sprint("user", i)})
	}
	l.expectValue(`join(" ", concat(data.lab_users.a.resources[*].id, [data.lab_user.a.id]))`, "u1 u2 u3 u4 u4", dataSource("lab_users"), dataSource("lab_user", `display_name = "user4"`))
}

func scimEmptyList(l *lab) {
	listsAsSCIM(l, "/Groups")
	l.expectValue("tostring(length(data.lab_groups.a.resources))", "0", dataSource("lab_groups"), resource("lab_group.first", `display_name = "admins"`))
	l.expectObjects("/Groups/1")
}

func scimPatch(l *lab) {
	const enterprise = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User"
	l.api.On("PATCH", func(r request, _ func() answer) answer {
		steps, _ := r.Body["Operations"].([]any)
		if encode(r.Body["schemas"]) != `["urn:ietf:params:scim:api:messages:2.0:PatchOp"]` || len(steps) == 0 {
			return failure(http.StatusBadRequest, "invalidSyntax")
		}
		for _, step := range steps {
			at, value := step.(object)["path"].(string), step.(object)["value"]
			if name, extends := strings.CutPrefix(at, enterprise+":"); extends {
				at, value = enterprise, object{name: value}
			} else if outer, inner, isNested := strings.Cut(at, "."); isNested {
				at, value = outer, object{inner: value}
			}
			l.api.Put(r.Path, fake.Merged(l.api.Get(r.Path), object{at: value}))
		}
		return success(l.api.Get(r.Path))
	})
	user := func(given, department string, more ...string) string {
		return resource("lab_user.a", append(more, `user_name = "ann"`, fmt.Sprintf(`name = {given_name = %q, family_name = "Lee"}`, given),
			fmt.Sprintf("enterprise = {department = %q}", department))...)
	}
	l.configure(user("Ann", "sales", `title = "boss"`)).Apply()
	l.configure(user("Anna", "tools")).Converge()
	l.expectHeld("/Users/1", `{"id": "1", "schemas": ["urn:ietf:params:scim:schemas:core:2.0:User", "`+enterprise+`"], "userName": "ann",
		"name": {"givenName": "Anna", "familyName": "Lee"}, "`+enterprise+`": {"department": "tools"}}`)
}
