package permissions

// LoadWithManaged is [Load] with another folder of managed settings.
var LoadWithManaged = load
