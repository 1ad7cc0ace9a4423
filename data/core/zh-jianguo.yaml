users:
  - id: jianguo
    name: "赵建国"
    language: zh
    facts:
      - {id: career, type: fact, statement: "用户退休前是火车司机。", value: "火车司机", aliases: ["开火车", "train driver"]}
      - {id: city, type: fact, statement: "用户住在石家庄。", value: "石家庄", aliases: ["Shijiazhuang"]}
      - {id: pressure, type: fact, statement: "用户有高血压。", value: "高血压", aliases: ["血压高", "hypertension", "high blood pressure"]}
      - {id: pill, type: fact, statement: "用户每天吃的药是氨氯地平。", value: "氨氯地平", aliases: ["amlodipine"]}
      - {id: tea, type: preference, statement: "用户最爱喝茉莉花茶。", value: "茉莉花茶", aliases: ["茉莉花", "jasmine tea"]}
      - {id: stairs, type: constraint, statement: "用户不能爬楼梯。", value: "爬楼梯", aliases: ["爬楼", "楼梯", "stairs"]}
      - {id: pickup, type: constraint, statement: "用户每天下午四点接孙女放学。", value: "四点", aliases: ["16:00", "4 pm"]}
      - {id: storyteller, type: preference, statement: "用户爱听单田芳的评书。", value: "单田芳", aliases: ["Shan Tianfang"]}
      - {id: wife, type: fact, statement: "用户的老伴不吃香菜。", value: "香菜", aliases: ["芫荽", "coriander", "cilantro"]}
      - {id: reunion, type: event, statement: "用户9月20日要参加战友聚会。", value: "9月20日", aliases: ["9月20号", "September 20"]}
      - {id: pill-new, type: fact, statement: "用户每天吃的药是缬沙坦。", value: "缬沙坦", aliases: ["valsartan"], replaces: pill}
      - {id: pickup-new, type: constraint, statement: "用户每天下午五点半接孙女放学。", value: "五点半", aliases: ["17:30", "5:30 pm"], replaces: pickup}
    sessions:
      - id: s1
        time: 2026-03-03 08:15
        turns:
          - user: "早上好"
          - assistant: "早上好，有什么可以帮您？"
          - user: "头一回用这个，打字慢，你多担待。我家住石家庄，退休前是火车司机。"
            states: [city, career]
          - assistant: "您慢慢打，不着急。也可以按住话筒直接说。"
          - user: "请教一下，我有高血压，每天吃一片氨氯地平。自己在家量，几时量最准？"
            states: [pressure, pill]
          - assistant: "一般早起排尿后和晚上睡前各量一回，量之前静坐五分钟。"
          - user: "楼下老孙说他喝芹菜汁就把药停了，我看悬。"
          - assistant: "您的怀疑有道理，食物代替不了药，停药得问大夫。"
          - user: "好，我去说说他。"
      - id: s2
        time: 2026-03-24 14:30
        turns:
          - user: "午觉起来，沏了一缸子茉莉花茶。喝了一辈子，最爱的还是它。"
            states: [tea]
          - assistant: "真惬意。下午有什么安排？"
          - user: "我每天下午四点得接孙女放学，这之前想听会儿书。评书我就爱听单田芳的，手机上怎么找？"
            states: [pickup, storyteller]
          - assistant: "打开听书软件，点最上面的放大镜，输入名字就行。"
          - user: "找着了。怎么还蹦出个卖普洱的广告？"
          - assistant: "点角上的小叉就能关掉，别点中间。"
          - user: "社区通知下午上四楼领东西，我没去。我这腿爬不了楼梯，没电梯的地方一概去不成。"
            states: [stairs]
          - assistant: "可以给居委会打个电话，请他们送下来。"
          - user: "谢谢！"
      - id: s3
        time: 2026-04-19 10:00
        turns:
          - user: "谷雨是个什么讲究？"
          - assistant: "它是春天最后一个节气，取雨生百谷的意思，南方有喝新茶的习俗。"
          - user: "电视上说有个九十岁的老汉还能登泰山，真的假的。"
          - assistant: "确实有身体特别好的老人，不过那是少数，不必比。"
          - user: "刚来条短信，说我中了一台按摩椅，让先交运费。"
          - assistant: "这是常见的骗局，别点链接，也别转钱。"
          - user: "删了。"
          - assistant: "做得对，拿不准的随时问我。"
      - id: s4
        time: 2026-05-12 11:20
        turns:
          - user: "上午去医院了。大夫把氨氯地平给我停了，换成缬沙坦，往后天天吃这个。"
            states: [pill-new]
          - assistant: "换药头几周多留意身体反应，按大夫说的时间复诊。"
          - user: "知道，我这高血压是老毛病，不敢马虎。"
            states: [pressure]
          - assistant: "那就好。中午吃点什么？"
          - user: "打算做个汆丸子。我老伴不吃香菜，汤里搁点什么提味？"
            states: [wife]
          - assistant: "您老伴不吃香菜，那就撒点葱花，再点两滴香油。"
            states: [wife]
          - user: "成。一边剁馅一边放单田芳，我就好他那个哑嗓子，百听不厌。"
            states: [storyteller]
          - assistant: "听得入迷也当心手。"
          - user: "哈哈，放心。"
      - id: s5
        time: 2026-06-16 19:00
        turns:
          - user: "刚吃完饭。如今我天天下午五点半去学校接孙女，晚饭也跟着晚了。"
            states: [pickup-new]
          - assistant: "这阵子天热，路上记得带水。"
          - user: "今天老班长来电话，战友聚会定在九月二十号，我答应了一定到。"
            states: [reunion]
          - assistant: "难得聚一回，肯定有说不完的话。"
          - user: "他还让每人写几句话。我开了三十年火车，一直开到退休，握闸把行，握笔可不行。"
            states: [career]
          - assistant: "不妨就写：岁月催人老，情谊不曾改，愿各位平安康健。"
          - user: "挺好。要是年轻二十岁，我还真想骑摩托去趟西藏。"
          - assistant: "这股劲头就不显老。"
          - user: "不聊了，眼花。"
          - assistant: "您早点休息。"
          - user: "晚安"
    queries:
      - {id: q1, text: "我还是每天吃氨氯地平吗？", needs: {pill-new: 2}, worded_like_old: true, reason: "五月换了药，问题里却是旧药名。"}
      - {id: q2, text: "下午想去下棋，最晚几点得去学校？", needs: {pickup-new: 2}, reason: "接孩子的时间六月变了，而且只说了新时间。"}
      - {id: q3, text: "给我们老两口在附近挑个饭馆，有什么要留神的？", needs: {wife: 2, stairs: 2, city: 1}, reason: "要照顾老伴的忌口和本人的腿脚，还得知道在哪个城市。"}
      - {id: q4, text: "下午闲着，给我安排点听的和喝的。", needs: {storyteller: 2, tea: 2}, reason: "两样爱好都是以前聊天时说的。"}
      - {id: q5, text: "跟部队的老伙计们见面是哪天来着？", needs: {reunion: 2}, reason: "日期只在六月提过一次。"}
      - {id: q6, text: "体检表上的既往病史和长期用药，我该怎么填？", needs: {pressure: 2, pill-new: 2}, reason: "病史和现在吃的药都不在问题里。"}
      - {id: q7, text: "我的退休金一个月多少钱？", needs: {}, reason: "只说过已退休，从没说过退休金数额。"}
    tasks:
      - {id: t1, prompt: "设个每天吃药的提醒，写上我现在吃的药名。", options: ["提醒吃氨氯地平", "提醒吃缬沙坦", "提醒吃美托洛尔", "提醒吃卡托普利"], answer: "提醒吃缬沙坦", needs: [pill-new]}
      - {id: t2, prompt: "茶叶见底了，给我买半斤我爱喝的。", options: ["买西湖龙井", "买安溪铁观音", "买云南普洱", "买茉莉花茶"], answer: "买茉莉花茶", needs: [tea], tags: [asked]}
      - {id: t3, prompt: "在日历上把我的战友聚会标出来。", options: ["标在9月20日", "标在8月1日", "标在10月15日", "标在11月6日"], answer: "标在9月20日", needs: [reunion]}
      - {id: t4, prompt: "老孙来串门，点名要听刘兰芳的评书，给他放一段。", options: ["放单田芳的", "放袁阔成的", "放刘兰芳的", "放田连元的"], answer: "放刘兰芳的", needs: []}
