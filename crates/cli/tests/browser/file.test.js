process.env.DOOR = "file";
await import("./page.js");
