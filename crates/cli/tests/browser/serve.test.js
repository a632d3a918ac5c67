process.env.DOOR = "serve";
await import("./page.js");
