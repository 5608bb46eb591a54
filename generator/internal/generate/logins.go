package generate

import (
	"cmp"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// logins says of each way to log in what the API gets, which no schema shows.
func (in *Inputs) logins() (all []string) {
	for _, auth := range in.Model.Auth {
		var arguments []string
		for _, credential := range auth.Credentials {
			arguments = append(arguments, "`"+credential.Argument+"`")
		}
		how := "as a bearer token"
		switch {
		case auth.Kind == decl.Basic:
			how = "by basic authentication"
		case auth.Kind == decl.ClientCredentials || auth.Kind == decl.TokenExchange:
			how = "for a token from `" + cmp.Or(auth.Login.Default+auth.LoginPath, "/") + "`"
		case auth.Header != "":
			how = "in the header `" + auth.Header + "`"
		case auth.Query != "":
			how = "in the query parameter `" + auth.Query + "`"
		case auth.Cookie != "":
			how = "in the cookie `" + auth.Cookie + "`"
		}
		all = append(all, strings.Join(arguments, " and ")+" "+how)
	}
	return all
}
