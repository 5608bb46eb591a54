// Package drive plays Terraform's part of the plugin protocol.
//
// [Open] takes any protocol 6 server. Its [Resource] validates, plans, applies, refreshes, imports and upgrades as Terraform does, and
// holds every answer to Terraform's rules. An answer that breaks one gives an error whose [Diagnostic.Broken] names the [Rule].
// The caller keeps the state, evaluates expressions, and orders the objects. Calls for different objects may run at the same time.
// [Provider.Run] does all that for a plain configuration in Terraform's language, over a [State] that Terraform can take over.
//
// [Serve] offers a provider of this process to Terraform, and [Dial] reaches one in another process.
//
// Values are cty's, as HCL gives them, without marks. A configuration may be loose: see [Schema.Conform].
//
// In one respect drive is stricter than Terraform, which only counts the planned elements of a set: each of them must be a valid plan
// for a configured element. The allowances for the legacy SDK are not made, and no change may be deferred.
package drive
