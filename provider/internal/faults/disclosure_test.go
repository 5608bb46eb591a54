package faults

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestDisclosure has the secrets that plans, logs, errors and other hosts once got under default settings.
func TestDisclosure(t *testing.T) {
	runTheme(t, "disclosure", map[string]func(*lab){
		"likely-secret-shown": likelySecretShown,
		"wrapped-secret-shown": parts(map[string]func(*lab){
			"object":     secretInsideAnObject,
			"write-only": writeOnlyInsideAnOptionalObject,
			"identity":   secretIdentity,
			"picked":     pickedBySecret,
			"id":         secretID,
			"query":      queryOfSecretIdentities,
		}),
		"secret-payload-in-clear": secretPayloadInClear,
		"request-body-logged":     requestBodyLogged,
		"secret-in-set-logged":    secretInSetLogged,
		"default-hosts": parts(map[string]func(*lab){
			"endpoint":    movedEndpoint,
			"further-api": movedFurtherAPI,
			"token-url":   movedTokenURL,
			"unmoved":     unmovedEndpoints,
		}),
	})
}

// hidden starts each value that no output may have.
const hidden = "made-up-"

// logAll asks for every line that the CLI and the provider's libraries can write.
func (l *lab) logAll() {
	l.Env = append(l.Env, "TF_LOG_PATH="+filepath.Join(l.Dir, "debug.log"))
	for _, variable := range []string{"TF_LOG", "TF_LOG_PROVIDER", "TF_LOG_SDK", "TF_LOG_SDK_FRAMEWORK", "TF_LOG_SDK_PROTO"} {
		l.Env = append(l.Env, variable+"=TRACE")
	}
}

// expectHidden shows only the lines that leak, since a log is long.
func (l *lab) expectHidden(output string) {
	l.t.Helper()
	for line := range strings.Lines(output + l.ReadFile("debug.log")) {
		if strings.Contains(line, hidden) {
			l.t.Fatalf("a secret is shown: %s", line)
		}
	}
}

func likelySecretShown(l *lab) {
	l.api.On("POST", func(r request, next func() answer) answer {
		r.Body["uri"] = fmt.Sprintf("postgres://u:%s@host", r.Body["password"])
		return next()
	})
	cert := resource("lab_cert.a", `name = "open-name"`, `password = "made-up-password"`, `access_tokens = ["made-up-token"]`, `auth_header = "made-up-header"`,
		`dsn = "made-up-dsn"`, `tls_key = "made-up-key"`, `public_key = "open-key"`, `password_secret_id = "open-id"`)
	l.logAll()
	output := l.configure(cert).Converge() + l.Run("plan", "-destroy")
	acctest.Contains(l.t, output, "open-name", "open-key", "open-id")
	l.Expect("lab_cert.a", "uri", "postgres://u:made-up-password@host")
	l.expectHidden(output)
	acctest.Equal(l.t, "the warnings of generate", strings.Contains(l.generated().stderr, "warning"), false)
	l.expectError(l.configure(cert, `data "lab_cert" "a" { id = "1" }`, `output "uri" { value = data.lab_cert.a.uri }`).attempt("plan"), "refers to sensitive values")

	l.use("shown")
	acctest.Contains(l.t, l.configure(resource("lab_cert.b", `name = "b"`, `dsn = "open-dsn"`)).Run("plan"), "open-dsn")
}

func secretInsideAnObject(l *lab) {
	output := l.configure(resource("lab_hook.a", `name = "a"`, `password = { form = "plain", text = "made-up-text" }`)).Converge()
	acctest.Contains(l.t, output, `"plain"`)
	l.expectHidden(output)
}

func writeOnlyInsideAnOptionalObject(l *lab) {
	l.use("write-only")
	hook := func(name string, version int) string {
		return resource("lab_hook.a", fmt.Sprintf("name = %q", name),
			fmt.Sprintf(`password = { form = "plain", text_wo = "made-up-%d", text_wo_version = %[1]d }`, version))
	}
	bare := resource("lab_hook.a", `name = "b"`)
	output := l.configure(hook("a", 1)).Converge()
	l.expectHeld("/hooks/1", `{"id":"1","name":"a","password":{"form":"plain","text":"made-up-1"}}`)
	output += l.configure(hook("b", 2)).Converge()
	l.expectHeld("/hooks/1", `{"id":"1","name":"b","password":{"form":"plain","text":"made-up-2"}}`)
	l.expectHidden(output + l.ReadFile("terraform.tfstate"))

	l.configure(bare).Converge()
	l.expectHeld("/hooks/1", `{"id":"1","name":"b"}`)

	// An object that is not configured is left alone, also after an import.
	l.api.Change("/hooks/1", `{"password":{"form":"sealed","text":"made-up-by-another"}}`)
	l.expectPlanned()
	l.Reimport("lab_hook.a", "1")
	l.configure(resource("lab_hook.a", `name = "c"`)).Converge()
	l.expectHeld("/hooks/1", `{"id":"1","name":"c","password":{"form":"sealed","text":"made-up-by-another"}}`)

	l.configure(hook("c", 3)).Converge()
	l.expectHeld("/hooks/1", `{"id":"1","name":"c","password":{"form":"plain","text":"made-up-3"}}`)
	l.expectHidden(l.ReadFile("terraform.tfstate"))
}

// issues has a create make an object that is addressed by a secret.
func (l *lab) issues(collection, property string) {
	l.api.On("POST", func(r request, _ func() answer) answer {
		return l.api.Save(collection+"/made-up-secret", patched(r.Body, object{property: "made-up-secret"}))
	})
}

func secretIdentity(l *lab) {
	l.issues("/keys", "secret")
	l.logAll()
	off := l.api.On("GET", func(r request, _ func() answer) answer { return failure(http.StatusBadRequest, "not "+r.Path) })
	output := l.configure(resource("lab_key.a", `label = "a"`)).attemptApply()
	l.expectError(output, "The object exists as SECRET")
	refresh := l.attempt("plan")
	l.expectError(refresh, "Cannot read lab_key", "not /keys/***")
	off()
	output += refresh + l.Run("untaint", "lab_key.a") + l.Converge() + l.Destroy()
	l.expectObjects()
	l.expectHidden(output)

	l.api.Put("/keys/given", object{"label": "a", "secret": "given"})
	l.Run("import", "lab_key.a", "given")
	l.expectPlanned()

	l.use("built-id")
	acctest.Contains(l.t, l.generated().stderr, "secret is sensitive, and an id is shown", "sensitive: false")
}

func pickedBySecret(l *lab) {
	l.use("picked")
	l.issues("/keys", "secret")
	l.logAll()
	output := l.configure(resource("lab_key.a", `label = "a"`)).Converge() + l.Destroy()
	l.expectRequests("DELETE /keys/made-up-secret", 1)
	l.expectHidden(output)
}

// secretID is about the attribute that the CLI prints in its progress lines.
func secretID(l *lab) {
	l.issues("/passes", "id")
	l.logAll()
	output := l.configure(resource("lab_pass.a", `label = "a"`)).Converge() + l.Run("plan") + l.Destroy()
	l.expectRequests("DELETE /passes/made-up-secret", 1)
	l.expectHidden(output)
}

func queryOfSecretIdentities(l *lab) {
	acctest.NeedTerraform(l.t, "1.14.0")
	l.api.Put("/keys/made-up-secret", object{"label": "a", "secret": "made-up-secret"})
	l.WriteFile("all.tfquery.hcl", "list \"lab_key\" \"all\" {\nprovider = lab\n}\n")
	output := l.configure().Run("query")
	acctest.Contains(l.t, output, "list.lab_key.all")
	l.expectHidden(output)
	l.expectError(l.configure(resource("lab_key.a"), "import {\nto = lab_key.a\nidentity = { secret = \"***\" }\n}").attempt("plan"), "secret is sensitive")
}

func secretPayloadInClear(l *lab) {
	output := l.configure(
		resource("lab_secret.a", `name = "open-name"`, `description = "open-description"`, `kms_key_id = "open-id"`, `payload = { data = "made-up-data" }`),
		resource("lab_box.a", `ru = "made-up-ru"`, `de = "made-up-de"`, `zh = "made-up-zh"`, `source = "open-source"`),
	).Run("plan")
	acctest.Contains(l.t, output, "open-name", "open-description", "open-id", "open-source")
	l.expectHidden(output)
}

func requestBodyLogged(l *lab) {
	l.api.Put("/shelves/made-up-shelf", object{"name": "n"})
	l.logAll()
	l.Env = append(l.Env, "TF_VAR_passing=made-up-subject")
	output := l.configure(
		"variable \"passing\" {\ntype = string\nephemeral = true\n}", `ephemeral "lab_lease" "a" { subject = var.passing }`,
		resource("lab_note.a", `name = "n"`, `env = sensitive({ made-up-key = "made-up-value" })`),
		"data \"lab_shelf\" \"a\" {\nshelf = sensitive(\"made-up-shelf\")\nfilter = sensitive(\"made-up-filter\")\n}",
	).Apply()
	l.expectHeld("/notes/1", `{"id":"1","name":"n","env":{"made-up-key":"made-up-value"}}`)
	l.expectHidden(output)
	acctest.Contains(l.t, strings.ReplaceAll(l.ReadFile("debug.log"), `\"`, `"`), `{"subject":"***"}`, `{"env":{"***":"***"},"name":"***"}`, "/shelves/{shelf}?filter=***")

	l.Env = append(l.Env, "LAB_LOG_VALUES=1")
	l.WriteFile("debug.log", "")
	l.configure(resource("lab_note.a", `name = "open-name"`, `password = "made-up-password"`, `env = {}`)).Apply()
	acctest.Contains(l.t, l.ReadFile("debug.log"), "open-name", "/notes/1")
	l.expectUnlogged("made-up-password")
}

func secretInSetLogged(l *lab) {
	bins := func(name string) []string {
		members := fmt.Sprintf("name = %s\nsize = 1\npassword = \"made-up-password\"", name)
		return []string{resource("lab_shelf.a", "bins {\n"+members+"\n}"), resource("lab_rack.a", "bins = [{\n"+members+"\n}]")}
	}
	// The CLI quotes the configuration beside a diagnostic.
	said := func(output string) string { return sourceQuote.ReplaceAllString(output, "") }
	l.logAll()
	output := l.configure(bins(`"a"`)...).Converge()
	l.expectHeld("/racks/1", `{"id":"1","bins":[{"name":"a","size":1,"password":"made-up-password"}]}`)
	l.expectHidden(said(output))

	l.Env = append(l.Env, "LAB_LOG_VALUES=1")
	l.expectHidden(said(l.configure(bins(`"b"`)...).Apply()))

	output = l.configure(bins("null")...).attempt("validate")
	l.expectError(output, "Must set a configuration value", "name")
	l.expectHidden(said(output))
}

// defaultHosts stand for the vendor's own: the API, the storage, the login and a public server.
type defaultHosts []*server

func (l *lab) serveDefaults() defaultHosts {
	hosts := l.serveHosts("api.lab.invalid", "storage.lab.invalid", "login.lab.invalid", "public.lab.invalid")
	for _, s := range []*server{hosts[2], l.api} {
		s.On("POST /token", func(request, func() answer) answer {
			return success(object{"access_token": "issued", "token_type": "bearer"})
		})
	}
	return hosts
}

func (hosts defaultHosts) expectRequests(l *lab, want ...bool) {
	l.t.Helper()
	var got []bool
	for _, s := range hosts {
		got = append(got, len(s.Requests("")) > 0)
	}
	acctest.Equal(l.t, "which default hosts got a request", got, want)
}

const clientCredentials = "client_id = \"staging\"\nclient_secret = \"staging-secret\""

var labNote, storedDisk = resource("lab_note.a", `name = "n"`), resource("lab_disk.a", `name = "d"`)

func movedEndpoint(l *lab) {
	hosts := l.serveDefaults()
	l.Header = l.providerBlock(`token = "staging-token"`, `headers = { X-Tenant = "staging" }`)
	l.expectError(l.configure(labNote, storedDisk).attemptApply(), "endpoint", "set storage_endpoint (or LAB_STORAGE_ENDPOINT)")
	l.expectState("lab_note.a")

	l.Env = append(l.Env, "LAB_ENDPOINT="+l.api.URL)
	l.expectError(l.withProvider(clientCredentials).configure(labNote).attemptApply(), "set token_url")
	hosts.expectRequests(l, false, false, false, false)

	// A default that the user names is the user's choice.
	l.withProvider(clientCredentials, `token_url = "http://login.lab.invalid/token"`, `storage_endpoint = "http://storage.lab.invalid"`).configure(labNote, storedDisk).Converge()
	hosts.expectRequests(l, false, true, true, false)
}

func movedFurtherAPI(l *lab) {
	hosts := l.serveDefaults()
	l.withProvider(`token = "staging-token"`, fmt.Sprintf("storage_endpoint = %q", l.api.URL))
	l.expectError(l.configure(labNote, storedDisk).attemptApply(), "storage_endpoint", "set endpoint (or LAB_ENDPOINT)")
	l.expectObjects("/disks/1")
	l.expectError(l.configure(storedDisk, `data "lab_notice" "a" {}`).attempt("plan"), "set public_endpoint")
	hosts.expectRequests(l, false, false, false, false)
}

func movedTokenURL(l *lab) {
	hosts := l.serveDefaults()
	l.withProvider(clientCredentials, fmt.Sprintf("token_url = %q", l.api.URL+"/token"))
	l.expectError(l.configure(labNote).attemptApply(), "token_url", "set endpoint")
	hosts.expectRequests(l, false, false, false, false)
}

func unmovedEndpoints(l *lab) {
	hosts := l.serveDefaults()
	l.withProvider(clientCredentials).configure(labNote, storedDisk).Converge()
	l.withProvider(clientCredentials, `endpoint = "http://api.lab.invalid:80/"`).configure(storedDisk).Run("plan", "-target=lab_disk.a")
	hosts.expectRequests(l, true, true, true, false)
}
