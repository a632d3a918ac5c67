process.env.DOOR = "file";
await import("./page/index.js");
