// Package mapping reads the file that says what OpenAPI cannot. The tags of its
// types drive both the reader and the JSON Schema for editors: key names a key
// and may mark it required, enum lists its values, and doc describes it. A
// field tagged short takes a value that stands in place of the whole map, as in
// task: false.
//
// A mapping with a version is strict. One without is read as HashiCorp's, where
// a key that matches nothing is only a warning. Every value keeps its position,
// and is "given" if the file has it.
package mapping

import "github.com/tfsmith/tfsmith/generator/internal/diag"

// File is a whole mapping.
type File struct {
	Pos         diag.Pos
	Version     Count                  `key:"version" enum:"1" doc:"Makes unknown keys errors. Without it the file is read as HashiCorp's."`
	Spec        Spec                   `key:"spec" doc:"Where the OpenAPI description is, and how to read it."`
	Provider    Provider               `key:"provider,required" doc:"The provider block."`
	APIs        Map[API]               `key:"apis" doc:"Further APIs by name, which share the provider's login."`
	Resources   Map[Resource]          `key:"resources" doc:"Resources by name, without the provider's prefix."`
	DataSources Map[DataSource]        `key:"data_sources" doc:"Data sources by name, without the provider's prefix."`
	Actions     Map[Action]            `key:"actions" doc:"Actions by name, without the provider's prefix."`
	Ephemerals  Map[EphemeralResource] `key:"ephemeral_resources" doc:"Ephemeral resources by name, without the provider's prefix."`
	Schemas     Map[NamedSchema]       `key:"schemas" doc:"Ignores and overrides for every use of a schema, by its name in the spec."`
	Operations  []Operation            `key:"operations" doc:"Further operations to put in the client, for overlays."`
	Options     Options                `key:"options" doc:"Compatibility with HashiCorp's generator."`
}

// Strict reports whether a key or a path that matches nothing is an error.
func (f *File) Strict() bool { return f.Version.Given() }

// Spec locates the OpenAPI description. Its paths start at the mapping's folder.
type Spec struct {
	File      Text      `key:"file" doc:"The OpenAPI file. Default: openapi.yaml, .yml or .json."`
	Source    *Source   `key:"source" doc:"Where tfsmith update fetches the file from."`
	Patches   []Text    `key:"patches" doc:"OpenAPI Overlay documents, applied in order."`
	AllowRefs []Text    `key:"allow_refs" doc:"Folders and URL prefixes outside the spec's folder that $ref may reach."`
	Envelopes Map[Text] `key:"envelopes" doc:"An operation, as METHOD PATH, to the body path at which the server puts the answer that the spec describes."`
}

// Source is where a spec is published: at a URL, or in a git repository.
type Source struct {
	Pos  diag.Pos
	URL  Text `key:"url" doc:"The URL of the OpenAPI file."`
	Git  Text `key:"git" doc:"A git repository: its URL, or its path from the mapping's folder."`
	Ref  Text `key:"ref" doc:"A branch, a tag or a commit of that. Default: its default branch."`
	Path Text `key:"path" doc:"The OpenAPI file's path in that."`
}

// Options are for those who come from HashiCorp's generator.
type Options struct {
	Names            Text `key:"names" enum:"hashicorp" doc:"Keeps the attribute spelling of HashiCorp's generator."`
	ProviderCodeSpec Flag `key:"provider_code_spec" doc:"Also writes provider_code_spec.json."`
}

// Provider describes the provider block.
type Provider struct {
	Pos         diag.Pos
	Name        Text     `key:"name,required" doc:"Lower-case letters and digits."`
	Address     Text     `key:"address" doc:"The source address. Default: registry.terraform.io/NAME/NAME."`
	Description Text     `key:"description" doc:"For the docs. Default: the spec's."`
	Endpoint    Endpoint `key:"endpoint" doc:"The API's base URL."`
	// Auth is nil when absent, and empty for "no login".
	Auth              []Auth      `key:"auth" doc:"Ways to log in, in place of the spec's security schemes."`
	Arguments         Map[Added]  `key:"arguments" doc:"Further arguments, by name."`
	Names             Map[Text]   `key:"names" doc:"The usual name of an argument that tfsmith adds, to another name."`
	Env               Map[[]Text] `key:"env" doc:"An argument to the environment variables that it falls back to, in place of the usual one."`
	Fallbacks         []Text      `key:"fallbacks" doc:"Arguments that stand in for the attributes of the same name, where those are unset. A collection default_NAME is merged under each NAME."`
	SchemaRef         Text        `key:"schema_ref" doc:"A schema whose properties become arguments."`
	Ignores           []Text      `key:"ignores" doc:"Property paths of schema_ref to leave out."`
	Headers           Map[Text]   `key:"headers" doc:"Constant headers for every request."`
	RequestsPerSecond Number      `key:"requests_per_second" doc:"A limit on the request rate."`
}

// Endpoint is a base URL that users can replace.
type Endpoint struct {
	Default  Text `key:"default" doc:"The base URL, in which {NAME} stands for an argument. Default: the spec's server."`
	Argument Text `key:"argument" doc:"The argument that replaces it, NAME or OBJECT.NAME."`
	Path     Text `key:"path" doc:"A path to append to the URL, whoever gives that."`
}

// Auth is one way to log in.
type Auth struct {
	Pos         diag.Pos
	Type        Text         `key:"type" enum:"bearer,api_key,basic,client_credentials,token_exchange" doc:"The kind of login."`
	Scheme      Text         `key:"scheme" doc:"A security scheme of the spec, which gives the defaults."`
	Argument    Text         `key:"argument" doc:"The argument that holds a token or an API key."`
	Header      Text         `key:"header" doc:"The header that carries a key or a token."`
	Query       Text         `key:"query" doc:"The query parameter that carries a key or a token."`
	Cookie      Text         `key:"cookie" doc:"The cookie that carries a key or a token."`
	Prefix      Text         `key:"prefix" doc:"Text to put before a key or a token, with any space."`
	Login       Login        `key:"login" doc:"Where tokens come from."`
	Scopes      []Text       `key:"scopes" doc:"OAuth2 scopes to ask for."`
	Params      Map[Text]    `key:"params" doc:"Constants that a request for a token also has, such as audience."`
	File        Flag         `key:"file" doc:"The argument is the path of a file that holds the token or the key."`
	Credentials []Credential `key:"credentials" doc:"The arguments that a request for a token posts. Without them, a token exchange sends username and password by basic authentication."`
	Method      Text         `key:"method" enum:"GET,POST" doc:"That of a token exchange. Default: POST."`
	Token       Place        `key:"token" doc:"Body path of the token in the answer, or the header that has it."`
	ExpiresIn   Text         `key:"expires_in" doc:"Body path of the token's life, in seconds."`
}

// Login is where tokens come from.
type Login struct {
	Default  Text `key:"default" doc:"The URL. Without a host it is relative to the endpoint."`
	Argument Text `key:"argument" doc:"The argument that replaces it, NAME or OBJECT.NAME."`
	Path     Text `key:"path" doc:"A path to append to the URL."`
}

// Credential is one value that a request for a token posts.
type Credential struct {
	Argument Text `key:"argument,required" doc:"Its name in the provider block."`
	Property Text `key:"property" doc:"Its name in the request. Default: the argument's."`
	Public   Flag `key:"public" doc:"The value is no secret."`
	File     Flag `key:"file" doc:"The argument is the path of a file, which is read again for each login."`
}

// Operation names an operation of the spec and says how to call it.
type Operation struct {
	Pos              diag.Pos
	Path             Text       `key:"path,required" doc:"As in the spec."`
	Method           Text       `key:"method,required" doc:"As in the spec, in any case."`
	API              Text       `key:"api" doc:"One of apis, or the provider's name for its own. Default: that of the enclosing block."`
	Params           Map[Param] `key:"params" doc:"Parameter name to the property path that fills it, or to a constant."`
	RequestEnvelope  Text       `key:"request_envelope" doc:"Body path of the object in the request."`
	ResponseEnvelope Text       `key:"response_envelope" doc:"Body path of the object in the answer."`
	ID               Place      `key:"id" doc:"On create: where the answer has the new id."`
	Task             *Task      `key:"task" doc:"Replaces the resource's task. false exempts the operation."`
	Items            Text       `key:"items" doc:"Body path of the array: that of a list, or the one that has the object as an element."`
	Paging           *Paging    `key:"paging" doc:"On a list: how it leads to its next page."`
	Call
}

// Param fills a parameter, from a property or with a constant.
type Param struct {
	Property Text `short:"true"`
	Value    Text `key:"value,required" doc:"A constant."`
}

// Paging says how a list leads to its next page.
type Paging struct {
	Pos       diag.Pos
	Style     Text  `key:"style,required" enum:"none,token,page,offset,next_url,link_header" doc:"The kind of paging."`
	Param     Text  `key:"param" doc:"The query parameter that moves on, or its body path in the request."`
	Next      Text  `key:"next" doc:"Body path of the next token or URL."`
	Total     Text  `key:"total" doc:"Body path of the number of items in all."`
	First     Count `key:"first" doc:"The first page number, or the offset of the first item. Default: 1 for a page, and as the spec says for an offset."`
	SizeParam Text  `key:"size_param" doc:"The query parameter that sets the page size, or its body path in the request."`
	Size      Count `key:"size" doc:"The page size to ask for."`
	MaxSize   Count `key:"max_size" doc:"The greatest page size. It is sent in place of a size that is not from 1 to it."`
}

// Task describes work that the API finishes after it has answered.
type Task struct {
	Pos diag.Pos
	// Enabled is given when the file has a boolean in place of a task.
	Enabled   Flag       `short:"true"`
	ID        Place      `key:"id" doc:"Where the answer to a write has the task's id, or its URL. Default: as the spec's links say."`
	ObjectID  Text       `key:"object_id" doc:"Body path of the new object's id, in that answer or in the task."`
	Poll      *Operation `key:"poll" doc:"The operation that reads the task. Default: a GET of its URL."`
	Match     Text       `key:"match" doc:"Makes poll a list of tasks: the body path of the id in each."`
	State     Text       `key:"state" doc:"Body path of the task's state. Without it, the task runs while polls answer 202."`
	Succeeded []Text     `key:"succeeded" doc:"States of a task that ended well."`
	Failed    []Text     `key:"failed" doc:"States of a task that ended badly."`
	Error     Text       `key:"error" doc:"Body path of the reason for a failure."`
}
